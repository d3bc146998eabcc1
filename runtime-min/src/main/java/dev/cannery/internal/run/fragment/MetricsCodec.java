package dev.cannery.internal.run.fragment;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.Metrics;
import dev.cannery.internal.run.NodeMetrics;
import dev.cannery.internal.store.pack.Varints;
import java.util.Map;

/** Carries metrics between the processes of one jar. Flink saves these bytes, so their layout must not change. */
final class MetricsCodec {
    private MetricsCodec() {}

    /** Writes all that has been counted, and resets it. Secrets are hidden here, as the receiver may not know them. */
    static byte[] take(Metrics metrics, Arguments arguments) {
        Buffer to = new Buffer(256);
        metrics.replaceEach(node -> {
            Varints.write(to, node.in);
            Varints.write(to, node.out);
            Varints.write(to, node.bad);
            Varints.writeText(to, node.firstBad == null ? "" : arguments.hide(node.firstBad));
            write(to, node.outputs);
            write(to, node.counts);
            Varints.write(to, node.notes.size());
            node.notes.forEach(note -> Varints.writeText(to, arguments.hide(note)));
            return new NodeMetrics();
        });
        return to.take();
    }

    private static void write(Buffer to, Map<String, Long> figures) {
        Varints.write(to, figures.size());
        figures.forEach((name, figure) -> {
            Varints.writeText(to, name);
            Varints.write(to, figure);
        });
    }

    /** Adds what was {@linkplain #take taken} of later rows. */
    static void add(Metrics metrics, byte[] taken) {
        Varints from = new Varints();
        from.moveTo(taken, 0);
        metrics.replaceEach(node -> {
            node.in += from.read();
            node.out += from.read();
            node.bad += from.read();
            String firstBad = from.readText();
            if (node.firstBad == null && !firstBad.isEmpty()) {
                node.firstBad = firstBad;
            }
            add(from, node.outputs);
            add(from, node.counts);
            for (long left = from.read(); left > 0; left--) {
                node.notes.add(from.readText());
            }
            return node;
        });
    }

    private static void add(Varints from, Map<String, Long> figures) {
        for (long left = from.read(); left > 0; left--) {
            figures.merge(from.readText(), from.read(), Long::sum);
        }
    }
}
