package dev.cannery.internal.run.resync;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.file.ForwardingWriter;
import dev.cannery.internal.graph.ResyncPlan;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.AbortedSplit;
import dev.cannery.internal.run.Execution;
import dev.cannery.internal.run.Worker;
import dev.cannery.internal.store.spill.Spill;
import org.jspecify.annotations.Nullable;

/**
 * A sink's target or one side of a nest, which should hold just the present rows of a table. During a resync this notes
 * the keys that reach it, and in the end it <em>sweeps</em>: it deletes the rows whose keys did not come.
 */
final class Mirror {
    final ResyncPlan.Holder holder;

    private final Execution run;
    private final Vertex vertex;
    private final int input;
    private final Schema schema;
    private final Sink.Contents contents;
    private final @Nullable KeyLog log;
    private volatile @Nullable TableComparison arrived;
    private long live;
    private long swept;
    private long refused;

    /** @param contents the rows that it holds, or a {@link KeyLog} that this must keep */
    Mirror(Execution run, ResyncPlan.Holder holder, Vertex vertex, int input, Sink.Contents contents) {
        this.run = run;
        this.holder = holder;
        this.vertex = vertex;
        this.input = input;
        this.schema = vertex.inputs().get(input).table().schema();
        this.contents = contents;
        this.log = contents instanceof KeyLog keys ? keys : null;
    }

    boolean isBounded() {
        return vertex.inputs().get(input).table().bounded();
    }

    /** Has the refusals of a writer counted, since those rows will not be found in the target. */
    Sink.Refusals counting(Sink.Refusals refusals) {
        return (row, cause) -> {
            refused++;
            refusals.reject(row, cause);
        };
    }

    Sink.Writer watch(Sink.Writer writer, Row row) {
        Runnable logger = log == null ? () -> {} : log.logger(row);
        return new ForwardingWriter(writer) {
            private @Nullable TableComparison notedIn;
            private TableComparison.@Nullable Changes changes;

            @Override
            @SuppressWarnings("ReferenceEquality")
            public void write() throws Exception {
                super.write();
                logger.run();
                TableComparison current = arrived;
                if (current != notedIn) {
                    notedIn = current;
                    changes = current == null ? null : current.changes(row);
                }
                if (changes != null) {
                    changes.add();
                }
            }

            @Override
            public void flush() throws Exception {
                if (changes != null) {
                    changes.flush();
                }
                if (log != null) {
                    log.flush();
                }
                super.flush();
            }
        };
    }

    /** Called while no row is under way. */
    void begin() {
        arrived = new TableComparison(Spill.of(run.context(holder.node())), schema, holder.key(), holder.key());
        live = 0;
        swept = 0;
        refused = 0;
    }

    /** Deletes the rows whose keys have not come since {@link #begin}. They go the way of any other delete. */
    void sweep() throws Exception {
        TableComparison comparison = requireNonNull(arrived);
        arrived = null;
        Row row = new Row(schema);
        row.envelope().setKind(RowKind.DELETE);
        row.envelope().setPartial(true);
        row.envelope().setOrigin("resync of " + holder.table(), Envelope.NO_POSITION);
        try (Worker worker = new Worker(run, null)) {
            Runnable next = worker.reader(vertex, input, row);
            try {
                comparison.with(contents, (expected, held) -> {
                    if (expected != null) {
                        live++;
                        return;
                    }
                    for (int i = 0; i < holder.key().size(); i++) {
                        row.cell(schema.indexOf(holder.key().get(i)))
                                .viewOf(requireNonNull(held).cell(i));
                    }
                    swept++;
                    next.run();
                    worker.endOfChange();
                });
            } catch (AbortedSplit e) {
                // A fatal row, which the release reports.
            }
            worker.release();
        }
        if (swept > 0) {
            run.metrics.count(holder.node(), "rows removed by a resync", swept);
        }
    }

    /** A target that stores a key in another spelling makes its row look stale. That must not be committed. */
    void checkSweep() throws Exception {
        if (swept == 0
                || log != null
                || holder.kind() != ResyncPlan.Kind.TARGET
                || run.sinks.of(vertex).holdsRows()) {
            return;
        }
        long[] held = {0};
        contents.read(new Row(TableComparison.project(schema, holder.key())), () -> held[0]++);
        if (held[0] + refused < live) {
            throw new RunException(
                    "a resync would remove live rows of '" + holder.table() + "', since the target spells"
                            + " some keys otherwise than they come, as in another case; give them its spelling in the pipeline");
        }
    }
}
