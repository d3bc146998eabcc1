package dev.cannery.engine.internal;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.file.FileSink;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.TextSink;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.fragment.Fragment;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns the rows and the metrics that leave one task into packets. */
final class Outbox {
    /** Metrics rank after all rows. */
    private static final long METRICS_RANK = Integer.MAX_VALUE;

    final SequenceClock clock = new SequenceClock();

    private final JobLayout layout;
    private final Segment segment;
    private final Consumer<Packet> out;
    private final Map<Vertex.Write, Optional<TextSink>> texts = new HashMap<>();

    Outbox(JobLayout layout, Segment segment, Consumer<Packet> out) {
        this.layout = layout;
        this.segment = segment;
        this.out = out;
    }

    Sink.Writer exit(Fragment fragment, Vertex vertex, int input, Row row) throws Exception {
        int target = layout.segmentOf(vertex);
        // Rows stay together if they are neighbours in the order, and nothing must know where a change ends.
        boolean together = segment.kind().keepsOrder() && !layout.hasChanges();
        TextOutputFormat.Encoder packer = new RowPacker(row)::pack;
        if (vertex instanceof Vertex.Operate operate) {
            Ports.In in = operate.operation().ports().inputs().get(input);
            boolean keyed = layout.segments().get(target).kind() == Segment.Kind.KEYED;
            Packet.Address address = new Packet.Address(target, input, in.first(), Packet.Form.ROWS);
            return new ExchangeWriter(
                    address, clock, packer, keyed ? new KeyPacker(row, in.key()) : null, together && !keyed, out);
        }
        Vertex.Write write = (Vertex.Write) vertex;
        Optional<TextOutputFormat.Encoder> text = text(fragment, write).map(sink -> sink.encoder(row));
        Packet.Form form = text.isPresent() ? Packet.Form.TEXT : Packet.Form.ROWS;
        Packet.Address address = new Packet.Address(target, layout.sinks().indexOf(write), false, form);
        return new ExchangeWriter(address, clock, text.orElse(packer), null, together, out);
    }

    /** A plain text file is encoded here, in parallel, by a sink that is never opened. */
    private Optional<TextSink> text(Fragment fragment, Vertex.Write write) throws Exception {
        if (write.type() != FileSink.class || write.inputs().get(0).table().changes()) {
            return Optional.empty();
        }
        Optional<TextSink> text = texts.get(write);
        if (text == null) {
            text = ((FileSink) write.sink().make(fragment.context(write.node()))).text();
            texts.put(write, text);
        }
        return text;
    }

    /** Sends the counts and remarks to the committer, as surely and as seldom as the rows. */
    void sendMetrics(Fragment fragment, int task) {
        out.accept(metrics(layout, segment.index(), task, fragment.takeMetrics()));
    }

    /** Sends them in the place of the row in hand. */
    void sendMetricsInOrder(Fragment fragment) {
        out.accept(metrics(layout, clock, fragment.takeMetrics()));
    }

    static Packet metrics(JobLayout layout, int segment, int task, byte[] metrics) {
        SequenceClock last = new SequenceClock();
        Buffer prefix = last.set(METRICS_RANK);
        SequenceClock.append(prefix, segment);
        SequenceClock.append(prefix, task);
        return metrics(layout, last, metrics);
    }

    /** The index of the segment whose task has sent these {@linkplain #sendMetrics metrics}, or else -1. */
    static int metricsSender(Packet packet) {
        return packet.isMetrics() && SequenceClock.number(packet, 0) == METRICS_RANK
                ? (int) SequenceClock.number(packet, 1)
                : -1;
    }

    private static Packet metrics(JobLayout layout, SequenceClock clock, byte[] metrics) {
        Packet.Address address = new Packet.Address(layout.committer().index(), 0, false, Packet.Form.METRICS);
        Packet.Wrapper wrapper = new Packet.Wrapper(address, clock);
        wrapper.begin(null);
        return wrapper.end(metrics, metrics.length);
    }
}
