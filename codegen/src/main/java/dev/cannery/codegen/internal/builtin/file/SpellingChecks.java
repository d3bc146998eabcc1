package dev.cannery.codegen.internal.builtin.file;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Planning;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.text.TimePattern;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the options that say how a file's text is spelt, as far as their values are known at build time. */
final class SpellingChecks {
    private static final Set<Kind> TEMPORAL = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
    private static final String PATTERN_HINT =
            "write a pattern such as dd/MM/yyyy HH:mm, or epoch_seconds or epoch_millis";

    private final Planning planning;

    SpellingChecks(Planning planning) {
        this.planning = planning;
    }

    void check(ReadOptions options, Schema schema) {
        options.encoding().flatMap(planning::resolveNow).ifPresent(this::checkEncoding);
        options.timeZone().flatMap(planning::resolveNow).ifPresent(this::checkZone);
        options.decimalMark()
                .filter(mark -> !mark.equals(".") && !mark.equals(","))
                .ifPresent(mark -> planning.error(mark, "'" + mark + "' is no decimal mark", "write '.' or ','"));
        options.dateFormat()
                .flatMap(planning::resolveNow)
                .ifPresent(pattern -> checkPattern(planning.option("date_format"), pattern, Type.DATE));
        options.timestampFormat()
                .flatMap(planning::resolveNow)
                .ifPresent(pattern -> checkPattern(planning.option("timestamp_format"), pattern, Type.TIMESTAMP_TZ));
        options.formats().orElse(Map.of()).forEach((name, pattern) -> checkColumn(schema, name, pattern));
    }

    private void checkEncoding(String name) {
        try {
            Charset.forName(name);
        } catch (IllegalArgumentException e) {
            planning.error(
                    planning.option("encoding"),
                    "unknown encoding '" + name + "'",
                    "common ones are utf-8, utf-16, windows-1252, iso-8859-1, gbk and shift_jis");
        }
    }

    private void checkZone(String name) {
        try {
            ZoneId unused = ZoneId.of(name);
        } catch (DateTimeException e) {
            planning.error(
                    planning.option("time_zone"),
                    "unknown time zone '" + name + "'",
                    "write a region such as Europe/Berlin, or an offset such as +02:00");
        }
    }

    private void checkColumn(Schema schema, String name, String pattern) {
        Optional<Column> column = schema.find(name);
        if (column.isEmpty()) {
            planning.error(
                    name, "unknown column '" + name + "'", "the columns are " + String.join(", ", schema.names()));
            return;
        }
        Type type = column.get().type();
        if (TEMPORAL.contains(type.kind()) || type.kind().isNested()) {
            checkPattern(pattern, pattern, type);
        } else {
            planning.error(
                    name,
                    "'" + name + "' is " + type + ", which takes no format",
                    "formats are for dates, times and timestamps");
        }
    }

    private void checkPattern(Object part, String pattern, Type type) {
        TimePattern.problem(pattern, type).ifPresent(problem -> planning.error(part, problem, PATTERN_HINT));
    }
}
