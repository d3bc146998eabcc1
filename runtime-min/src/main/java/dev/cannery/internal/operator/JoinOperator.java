package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a {@link Join} on bounded input. Both inputs go on tapes; the second is indexed; and all threads take pages of
 * the main one through the index. If that would not fit the budget, the rows are grouped as any keyed transform's are.
 */
final class JoinOperator extends TransformOperator {
    private final TransformInstance firstCopy;
    private final Tape[] tapes;
    private final List<TransformInstance> copies = new ArrayList<>();
    private int ended;

    JoinOperator(OperatorEnvironment environment, TransformInstance firstCopy) {
        super(environment);
        this.firstCopy = firstCopy;
        this.tapes = new Tape[] {new Tape(environment.spill), new Tape(environment.spill)};
    }

    /** A key with a null in it is left empty, and so out of the index. */
    @Override
    public Sink.Writer writer(int input, Row row) {
        Tape tape = tapes[input];
        return new OperatorInput(environment, input, row) {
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
    public void end(int input) throws Exception {
        tapes[input].seal();
        if (++ended < tapes.length) {
            return;
        }
        HashIndex index = HashIndex.of(environment, tapes[Join.OTHER]);
        if (index == null) {
            group();
            return;
        }
        if (((Join) firstCopy.transform()).isUnique()) {
            index.checkUnique(firstCopy);
        }
        environment.heap.over(() -> drain(tapes[Join.MAIN], copy -> new Probe(environment, copy, index)::join));
        tapes[Join.MAIN].clear();
        if (environment.ports.outputs().size() > 1
                && index.found(environment.context.threads()) < tapes[Join.OTHER].size()) {
            drain(tapes[Join.OTHER], copy -> unmatched(copy, index));
        }
        tapes[Join.OTHER].clear();
        index.release();
        for (TransformInstance copy : copies) {
            copy.endOfInput();
        }
    }

    private static Consumer<Entry> unmatched(TransformInstance copy, HashIndex index) {
        Entry scratch = new Entry();
        return row -> {
            if (row.keyLength() == 0 || !index.isFound(row, scratch)) {
                copy.load(row);
                ((Join) copy.transform()).unmatched();
            }
        };
    }

    /** Takes a tape's entries through one copy per thread. */
    private void drain(Tape tape, Function<TransformInstance, Consumer<Entry>> work) {
        int step = (int) Math.max(1, (long) PackedResults.PART_SIZE * tape.pages() / Math.max(1, tape.bytes()));
        AtomicInteger workers = new AtomicInteger();
        environment.context.drain(new TaskSource((tape.pages() + step - 1) / step, outputs -> {
            Consumer<Entry> consumer = work.apply(connect(copy(workers.getAndIncrement()), outputs));
            return task -> {
                Entries entries = tape.read(task * step, (task + 1) * step);
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    consumer.accept(entry);
                }
            };
        }));
    }

    private synchronized TransformInstance copy(int number) {
        while (copies.size() <= number) {
            copies.add(copies.isEmpty() ? firstCopy : environment.open(copies.size(), null));
        }
        return copies.get(number);
    }

    private static TransformInstance connect(TransformInstance copy, SourceOutputs outputs) {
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
        GroupOperator groups = new GroupOperator(environment, firstCopy);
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
}
