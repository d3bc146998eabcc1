package dev.cannery.codegen.internal.builtin.file;

import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Planning;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.value.FormatChecks;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;

/** Checks the options that say how a file's text is spelt, as far as their values are known at build time. */
final class SpellingChecks {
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
                .ifPresent(pattern -> FormatChecks.check(planning, planning.option("date_format"), pattern, Type.DATE));
        options.timestampFormat()
                .flatMap(planning::resolveNow)
                .ifPresent(pattern ->
                        FormatChecks.check(planning, planning.option("timestamp_format"), pattern, Type.TIMESTAMP_TZ));
        FormatChecks.check(planning, options.formats().orElse(Map.of()), schema);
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
}
