package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Divisible;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.file.FileSink;
import dev.cannery.internal.file.TextSink;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.Schedule;
import dev.cannery.internal.run.Sinks;
import dev.cannery.internal.store.pack.RowPacker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The one task that holds a job's sinks. Since they are in one process, they keep the promises of the plain jar: one
 * file at each path, one transaction for each database, and all prepare before any commits.
 */
public final class Committer extends Task implements Receiver {
    private static final int FULL_BUFFER = 256 << 10;

    private final Sinks sinks;
    /** The inlets of the sinks that have not ended, by each sink's index. */
    private final Map<Integer, Inlet> inlets = new TreeMap<>();

    private boolean boundedAreDone;
    private boolean started;
    private @Nullable Packet last;
    private boolean settled;

    public Committer(Job job, TaskResources resources) {
        this(job, resources, false);
    }

    /** The committer of a stream, which leaves the bounded sinks alone if an earlier attempt has committed them. */
    public Committer(Job job, TaskResources resources, boolean boundedAreDone) {
        super(job, job.layout().committer().index(), resources);
        this.boundedAreDone = boundedAreDone;
        sinks = fragment.sinks;
    }

    @Override
    void start() throws Exception {
        introduceSources();
        List<Vertex.Write> vertices =
                layout.sinks().stream().filter(this::takesPart).toList();
        for (Vertex.Write vertex : vertices) {
            sinks.add(vertex, fragment.make(vertex.node(), vertex.sink(), fragment.context(vertex.node())));
        }
        for (Vertex.Write vertex : vertices) {
            try {
                sinks.open(vertex);
            } catch (Exception e) {
                throw sinks.failure(vertex, e);
            }
        }
        for (Vertex.Write vertex : vertices) {
            inlets.put(layout.sinks().indexOf(vertex), new Inlet(vertex));
        }
        started = true;
    }

    /** Constructs sources without opening them, so that a sink knows, as in one process, if its database has readers. */
    private void introduceSources() {
        for (Vertex vertex : layout.graph().vertices()) {
            if (vertex instanceof Vertex.Read read && Divisible.class.isAssignableFrom(read.type())) {
                fragment.make(read.node(), read.source(), fragment.context(read.node()));
            }
        }
    }

    @Override
    boolean takesPart(Vertex vertex) {
        return !(boundedAreDone && vertex.isBounded());
    }

    /** Whether a packet has rows for a sink that is committed again and again. */
    public boolean isForStream(Packet packet) {
        return !packet.isMetrics() && !layout.sinks().get(packet.input()).isBounded();
    }

    /** Only the rows that a sink refuses start here, and the build sees to it that they reach no operator. */
    @Override
    Sink.Writer exit(Vertex vertex, int input, Row row, Sink.Refusals refusals) throws Exception {
        return sinks.of(vertex).writer(row, refusals);
    }

    @Override
    public void accept(Packet packet) {
        attempt(() -> {
            if (packet.isMetrics()) {
                fragment.addMetrics(Arrays.copyOfRange(packet.bytes(), packet.rowsFrom(), packet.rowsTo()));
                return;
            }
            Packet before = last;
            last = packet;
            if (before != null && layout.hasChanges() && !packet.hasChangeOf(before)) {
                inlets.values().forEach(Inlet::endOfChange);
            }
            // A table may refer to one that an earlier source has filled.
            if (before != null && !packet.hasRankOf(before)) {
                flush();
            }
            Inlet inlet = requireNonNull(inlets.get(packet.input()));
            inlet.take(packet);
            if (inlet.buffered() >= FULL_BUFFER) {
                flush();
            }
        });
    }

    private void flush() {
        inlets.values().forEach(Inlet::flush);
        fragment.rejects.release();
    }

    /** Commits. */
    @Override
    public void end() {
        attempt(() -> {
            endOfRows();
            fragment.settle();
            fragment.endOfInput();
            checkEnded();
            sinks.commit();
            settled = true;
        });
    }

    /** Commits in the middle of a stream. The first time must follow all bounded rows, since it ends their sinks. */
    public void commit() {
        attempt(() -> {
            endOfRows();
            fragment.settle();
            if (!boundedAreDone) {
                checkEnded();
            }
            fragment.graph.nodes().forEach(fragment.metrics::checkSoFar);
            sinks.commit();
            boundedAreDone = true;
            inlets.values().removeIf(inlet -> !takesPart(inlet.vertex));
        });
    }

    /** Checks {@code max_errors} and {@code min_rows} of the nodes whose rows are all bounded, and now all counted. */
    private void checkEnded() {
        for (Node node : fragment.graph.nodes()) {
            if (fragment.graph.vertices().stream()
                    .allMatch(vertex -> vertex.isBounded() || !vertex.nodes().contains(node))) {
                fragment.metrics.checkTotals(node, false);
            }
        }
    }

    private void endOfRows() {
        last = null;
        inlets.values().forEach(Inlet::endOfChange);
        flush();
    }

    /** All the job's counts and remarks, for {@link Job#summary}. */
    public byte[] metrics() {
        return fragment.takeMetrics();
    }

    @Override
    RuntimeException failed(Throwable thrown) {
        RuntimeException failure = Failures.of(layout.sinks().get(0).node().name(), thrown);
        if (!settled) {
            settled = true;
            try {
                if (started) {
                    inlets.values().stream().filter(inlet -> inlet.text != null).forEach(Inlet::flush);
                    fragment.rejects.release();
                    // The files that hold nothing but rejects are published, since they explain the failure.
                    Schedule.fedByRejects(Schedule.of(fragment.graph)).stream()
                            .filter(Vertex.Write.class::isInstance)
                            .forEach(sinks::publish);
                }
            } catch (RuntimeException e) {
                failure.addSuppressed(e);
            }
            sinks.abort(failure);
        }
        return failure;
    }

    /** Undoes all, unless it has come to its {@link #end()}. */
    @Override
    public void close() {
        if (!settled) {
            settled = true;
            sinks.abort(new RunException("the job has not ended"));
        }
        super.close();
    }

    /** The way into one sink. */
    private final class Inlet {
        private final Vertex.Write vertex;
        private final Row row;
        private final RowPacker packer;
        private final Sink.Refusals refusals;
        private final Sink.Writer writer;
        private final @Nullable TextSink text;
        private final Buffer encoded = new Buffer(0);
        private boolean inChange;

        Inlet(Vertex.Write vertex) throws Exception {
            Sink sink = sinks.of(vertex);
            this.vertex = vertex;
            this.row = new Row(vertex.inputs().get(0).table().schema());
            this.packer = new RowPacker(row);
            this.refusals = (refused, cause) -> fragment.refuse(vertex.node(), refused, cause);
            this.writer = sink.writer(row, refusals);
            this.text = sink instanceof FileSink file ? file.text().orElse(null) : null;
        }

        void take(Packet packet) {
            byte[] bytes = packet.bytes();
            if (packet.form() == Packet.Form.TEXT) {
                encoded.append(bytes, packet.rowsFrom(), bytes.length - packet.rowsFrom());
                return;
            }
            inChange = layout.hasChanges();
            for (int at = packet.rowsFrom(); at < bytes.length; ) {
                at = packer.unpack(bytes, at);
                try {
                    writer.write();
                } catch (BadRowException e) {
                    refusals.reject(row, e);
                } catch (Exception e) {
                    throw sinks.failure(vertex, e);
                }
            }
        }

        int buffered() {
            return encoded.length() + writer.buffered();
        }

        void endOfChange() {
            try {
                if (inChange) {
                    inChange = false;
                    writer.endOfChange();
                }
            } catch (Exception e) {
                throw sinks.failure(vertex, e);
            }
        }

        void flush() {
            try {
                if (text != null) {
                    text.append(encoded);
                }
                writer.flush();
            } catch (Exception e) {
                throw sinks.failure(vertex, e);
            }
        }
    }
}
