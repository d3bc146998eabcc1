package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Entries;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a {@link Join} on bounded input. Both inputs go on tapes; the second is indexed; and all threads take pages of
 * the main one through the index. If that would not fit the budget, the rows are grouped as any keyed transform's are.
 */
final class JoinOperator implements Operator {
    private final Site site;
    private final Copy firstCopy;
    private final GroupStore firstStore;
    private final Tape[] tapes;
    private final List<Copy> copies = new ArrayList<>();
    private int ended;

    JoinOperator(Site site, Copy firstCopy, GroupStore firstStore) {
        this.site = site;
        this.firstCopy = firstCopy;
        this.firstStore = firstStore;
        this.tapes = new Tape[] {new Tape(site.spill), new Tape(site.spill)};
    }

    /** A key with a null in it is left empty, and so out of the index. */
    @Override
    public Sink.Writer writer(int input, Row row) {
        KeyPacker key = new KeyPacker(row, site.key(input));
        Tape tape = tapes[input];
        return new Intake(site, input, row) {
            @Override
            void key() {
                if (!key.hasNull()) {
                    key.pack(batch);
                }
            }

            @Override
            void take(Entry entry) {
                tape.add(entry);
            }
        };
    }

    @Override
    public void flush() {}

    @Override
    public void end(int input) throws Exception {
        tapes[input].seal();
        if (++ended < tapes.length) {
            return;
        }
        HashIndex index = HashIndex.of(site, tapes[Join.OTHER]);
        if (index == null) {
            group();
            return;
        }
        if (((Join) firstCopy.transform()).isUnique()) {
            index.checkUnique(firstCopy);
        }
        site.heap.over(() -> drain(tapes[Join.MAIN], copy -> new Probe(site, copy, index)::join));
        tapes[Join.MAIN].clear();
        if (site.ports.outputs().size() > 1 && index.found(site.context.threads()) < tapes[Join.OTHER].size()) {
            drain(tapes[Join.OTHER], copy -> unmatched(copy, index));
        }
        tapes[Join.OTHER].clear();
        index.release();
        for (Copy copy : copies) {
            copy.endOfInput();
        }
    }

    private static Consumer<Entry> unmatched(Copy copy, HashIndex index) {
        Entry scratch = new Entry();
        return row -> {
            if (row.keyLength() == 0 || !index.isFound(row, scratch)) {
                copy.load(row);
                ((Join) copy.transform()).unmatched();
            }
        };
    }

    /** Takes a tape's entries through one copy per thread. */
    private void drain(Tape tape, Function<Copy, Consumer<Entry>> work) {
        int step = (int) Math.max(1, (long) Results.PART_SIZE * tape.pages() / Math.max(1, tape.bytes()));
        AtomicInteger workers = new AtomicInteger();
        site.context.drain(new Tasks((tape.pages() + step - 1) / step, outputs -> {
            Consumer<Entry> consumer = work.apply(connect(copy(workers.getAndIncrement()), outputs));
            return task -> {
                Entries entries = tape.read(task * step, (task + 1) * step);
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    consumer.accept(entry);
                }
            };
        }));
    }

    private synchronized Copy copy(int number) {
        while (copies.size() <= number) {
            copies.add(copies.isEmpty() ? firstCopy : site.open(copies.size(), new GroupStore(site)));
        }
        return copies.get(number);
    }

    private static Copy connect(Copy copy, SourceOutputs outputs) {
        List<Row> rows = copy.outputs();
        for (int i = 0; i < rows.size(); i++) {
            Row from = rows.get(i);
            Output output = outputs.table(i);
            Row to = output.row();
            copy.connect(i, () -> {
                for (int column = 0; column < to.size(); column++) {
                    to.cell(column).viewOf(from.cell(column));
                }
                to.envelope().copyFrom(from.envelope());
                output.emit();
            });
        }
        return copy;
    }

    private void group() throws Exception {
        GroupOperator groups = new GroupOperator(site, firstCopy, firstStore);
        for (int input = 0; input < tapes.length; input++) {
            Sink.Writer writer = groups.writer(input, firstCopy.input(input));
            Entries entries = tapes[input].consume();
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                firstCopy.load(entry);
                writer.write();
                writer.flush();
            }
            groups.end(input);
        }
    }

    @Override
    public void close() throws Exception {
        site.close();
    }
}
