package dev.cannery.internal.run;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.pack.Varints;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One node's entry in a {@link Metrics}. */
final class NodeMetrics {
    long in;
    long out;
    long bad;

    @Nullable
    String firstBad;

    final Map<String, Long> outputs = new TreeMap<>();
    final Map<String, Long> counts = new TreeMap<>();
    final Set<String> notes = new LinkedHashSet<>();

    /** Writes it for another process of the same jar, which does not know what this one hides. */
    void write(Buffer to, Arguments arguments) {
        Varints.write(to, in);
        Varints.write(to, out);
        Varints.write(to, bad);
        Varints.writeText(to, firstBad == null ? "" : arguments.hide(firstBad));
        write(to, outputs);
        write(to, counts);
        Varints.write(to, notes.size());
        for (String note : notes) {
            Varints.writeText(to, arguments.hide(note));
        }
    }

    private static void write(Buffer to, Map<String, Long> figures) {
        Varints.write(to, figures.size());
        for (Map.Entry<String, Long> figure : figures.entrySet()) {
            Varints.writeText(to, figure.getKey());
            Varints.write(to, figure.getValue());
        }
    }

    /** Adds what was {@linkplain #write(Buffer, Arguments) written} of later rows. */
    void add(Varints from) {
        in += from.read();
        out += from.read();
        bad += from.read();
        String itsFirstBad = from.readText();
        if (firstBad == null && !itsFirstBad.isEmpty()) {
            firstBad = itsFirstBad;
        }
        add(from, outputs);
        add(from, counts);
        for (long left = from.read(); left > 0; left--) {
            notes.add(from.readText());
        }
    }

    private static void add(Varints from, Map<String, Long> figures) {
        for (long left = from.read(); left > 0; left--) {
            figures.merge(from.readText(), from.read(), Long::sum);
        }
    }
}
