package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.store.hash.HashTable;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Join} on bounded input. The second input goes into a hash table. If that is complete when the main one begins,
 * each thread looks its own rows up and carries on with the results, so that none is held. Otherwise they wait on a tape.
 */
final class JoinOperator extends TransformOperator {
    private final JoinPass pass;
    private final Tape waiting;
    private final boolean pipelined;

    /** Whether the second input was complete when the first writer for the main one was made. All then do alike. */
    private @Nullable Boolean builtFirst;

    private int ended;

    /** @param pipelined whether results may leave as they arise; if not, they wait for the end of the input */
    JoinOperator(OperatorEnvironment environment, boolean pipelined) {
        super(environment);
        this.pass = new JoinPass(environment, environment.copy(0), 0);
        this.waiting = new Tape(environment.spill);
        this.pipelined = pipelined;
    }

    @Override
    public synchronized Sink.Writer writer(int input, Row row, OperatorContext.Outlet outlet) {
        if (input == Join.MAIN && builtFirst == null) {
            builtFirst = environment.context.hasEnded(Join.OTHER);
        }
        return input == Join.MAIN && pipelined && Boolean.TRUE.equals(builtFirst) && !pass.hasSpilled()
                ? FusedJoin.of(environment, pass, row, outlet)
                : writer(input, row);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        boolean waits = input == Join.MAIN && !(Boolean.TRUE.equals(builtFirst) && pass.hasSpilled());
        return new JoinInput(environment, input, row) {
            @Override
            void take(byte[] entries, int length) throws Exception {
                if (waits) {
                    waiting.addAll(Entries.in(entries, length));
                } else {
                    pass.add(entries, length);
                }
            }
        };
    }

    @Override
    public void end(int input) throws Exception {
        if (++ended < environment.inputs()) {
            return;
        }
        waiting.seal();
        environment.heap.over(() -> {
            if (pass.hasSpilled()) {
                pass.add(waiting);
                pass.drain();
            } else {
                waitingRows().drain();
                unmatchedRows().drain();
            }
        });
        pass.release();
        environment.endCopies();
    }

    private Tasks waitingRows() {
        int step = (int) Math.max(1, (long) PackedResults.PART_SIZE * waiting.pages() / Math.max(1, waiting.bytes()));
        return new Tasks(environment, (waiting.pages() + step - 1) / step) {
            @Override
            void run(int task, TransformInstance copy) {
                BlockProbe probe = new BlockProbe(environment, copy, pass.index);
                for (int page = task * step; page < Math.min(waiting.pages(), (task + 1) * step); page++) {
                    byte[] entries = waiting.consume(page);
                    probe.join(entries, entries.length);
                }
            }
        };
    }

    private Tasks unmatchedRows() {
        HashTable table = pass.table;
        return new Tasks(environment, pass.hasUnmatched() ? table.parts() : 0) {
            @Override
            void run(int part, TransformInstance copy) {
                Entry scratch = new Entry();
                for (int record = table.part(part), end = table.part(part + 1); record != end; ) {
                    record = pass.emitIfUnmatched(record, scratch, copy);
                }
            }
        };
    }
}
