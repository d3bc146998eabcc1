package dev.cannery.internal.format.change;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The units that were judged by size, for columns whose messages have no schema. A column has one unit, and a fine
 * one near 1970 looks like a coarse one today; so a column that shows two has been misread, and the run stops. One
 * object serves all threads of a source, which makes the verdict the same in whatever order they come.
 */
final class EpochUnits implements AutoCloseable {
    static final String ADVICE = "give the column epoch_millis, epoch_micros or epoch_nanos under formats";

    /** A column, and how many of its unit make a second. */
    record Judged(String column, long perSecond) {
        String format() {
            return perSecond == 1_000 ? "epoch_millis" : perSecond == 1_000_000 ? "epoch_micros" : "epoch_nanos";
        }
    }

    private final Map<String, Judged> columns = new HashMap<>();

    static void report(Collection<Judged> news, RunContext context) {
        for (Judged judged : news) {
            context.shared(EpochUnits.class, context.node(), EpochUnits::new).add(judged, context);
        }
    }

    private synchronized void add(Judged judged, RunContext context) {
        Judged first = columns.putIfAbsent(judged.column(), judged);
        if (first == null) {
            context.note("column '" + judged.column() + "' is read as " + judged.format()
                    + ", by the size of its numbers; 'formats' can state the unit");
        } else if (first.perSecond() != judged.perSecond()) {
            throw new RunException(
                    "the unit of column '" + judged.column() + "' is unclear: some of its numbers look like "
                            + String.join(" and some like ", new TreeSet<>(List.of(first.format(), judged.format())))
                            + "; " + ADVICE);
        }
    }

    @Override
    public void close() {}
}
