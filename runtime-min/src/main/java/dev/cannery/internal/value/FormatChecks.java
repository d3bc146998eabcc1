package dev.cannery.internal.value;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Planning;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks, at build time, the formats that a source declares for its dates and times. */
public final class FormatChecks {
    private static final Set<Kind> TEMPORAL = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
    private static final String HINT = "write a pattern such as dd/MM/yyyy HH:mm, or epoch_seconds or epoch_millis";

    private FormatChecks() {}

    /** Checks the option {@code formats}. */
    public static void check(Planning planning, Map<String, String> formats, Schema schema) {
        formats.forEach((name, pattern) -> {
            Optional<Type> type = schema.find(name).map(Column::type);
            if (type.isEmpty()) {
                planning.error(
                        name, "unknown column '" + name + "'", "the columns are " + String.join(", ", schema.names()));
            } else if (TEMPORAL.contains(type.get().kind()) || type.get().kind().isNested()) {
                check(planning, pattern, pattern, type.get());
            } else {
                planning.error(
                        name,
                        "'" + name + "' is " + type.get() + ", which takes no format",
                        "formats are for dates, times and timestamps");
            }
        });
    }

    /** Reports, at a part of the options, a pattern that cannot read a type. */
    public static void check(Planning planning, Object part, String pattern, Type type) {
        TimePattern.problem(pattern, type).ifPresent(problem -> planning.error(part, problem, HINT));
    }
}
