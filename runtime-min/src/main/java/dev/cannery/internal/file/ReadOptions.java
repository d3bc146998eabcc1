package dev.cannery.internal.file;

import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.value.DecimalMark;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.TimePattern;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of a {@code file} source. */
@Doc("Reads a file, a folder, a glob or standard input.")
public record ReadOptions(
        @Shorthand @Doc("A file, a folder, a glob, or `-` for standard input. Several files are read in name order.")
        Setting path,

        @Doc("`csv`, `tsv`, `jsonl`, `json`, `parquet`, `debezium_json`, `canal_json` or `maxwell_json`."
                + " By default the path's extension says, also under `.gz`.")
        Optional<String> format,

        @Doc(
                "The text's encoding, such as `windows-1252`. By default the one that a byte order mark shows, else UTF-8.")
        Optional<Setting> encoding,

        @Doc("CSV: whether a line names the columns, as it does by default. If not, they go by position.")
        Optional<Boolean> header,

        @Doc("CSV: what separates cells. By default whichever of `,` `;` tab `|` separates the declared names.")
        Optional<Setting> delimiter,

        @Doc("CSV: the character around a cell that holds delimiters or line ends. By default `\"`; `''` for none.")
        Optional<String> quote,

        @Doc(
                "CSV: the character that makes text of a quote, a delimiter, a line end or itself, such as `\\`. By default none.")
        Optional<String> escape,

        @Doc("CSV: what ends a record. By default any line end.")
        Optional<String> rowDelimiter,

        @Doc("CSV: how many lines to skip at the top of each file.") @Range(min = 0)
        Optional<Integer> skipRows,

        @Doc("CSV: how many records to skip at the end of each file, not counting blank lines.") @Range(min = 0)
        Optional<Integer> skipFooter,

        @Doc("CSV: whether a blank or all-empty row is a row of nulls. By default it is left out and counted.")
        Optional<Boolean> keepEmptyRows,

        @Doc("Texts that mean null, in text columns too.") Optional<List<String>> nullValues,

        @Doc("`.` or `,`: what stands before a number's fraction. The other one may then group thousands.")
        Optional<String> decimalMark,

        @Doc("The zone of timestamps that name none, such as `Europe/Berlin`. It also settles a name such as `CST`.")
        Optional<Setting> timeZone,

        @Doc("How dates are written: a `DateTimeFormatter` pattern, `epoch_seconds` or `epoch_millis`.")
        Optional<Setting> dateFormat,

        @Doc("How timestamps are written: a `DateTimeFormatter` pattern, `epoch_seconds` or `epoch_millis`.")
        Optional<Setting> timestampFormat,

        @Doc("The format of single date, time or timestamp columns, by name.")
        Optional<Map<String, String>> formats,

        @Doc(
                "The earliest year that a format's `yy` can mean, such as 1950. Without it, a year from 30 to 68 is a bad row.")
        @Range(min = 1, max = 9900)
        Optional<Integer> firstYear,

        @Doc("JSON: the keys that lead to the array of rows inside the document, such as `data.items`.")
        Optional<String> root,

        @Doc("Change messages: the table whose changes to take, `[database.]table`. By default the source's `table`.")
        @Range(min = 1)
        Optional<String> fromTable,

        @Doc(
                "Debezium: whether old rows are whole, as under `REPLICA IDENTITY FULL`. By default each delete is judged by its values.")
        Optional<Boolean> wholeOldRows) {

    /** The keys that say how values are spelt. */
    public static final List<String> SPELLING = List.of(
            "null_values", "decimal_mark", "time_zone", "date_format", "timestamp_format", "formats", "first_year");

    /** The keys of the options that were given, besides {@code path} and {@code format}. */
    public List<String> given() {
        List<String> keys = new ArrayList<>();
        keys.add(encoding.isPresent() ? "encoding" : "");
        keys.add(header.isPresent() ? "header" : "");
        keys.add(delimiter.isPresent() ? "delimiter" : "");
        keys.add(quote.isPresent() ? "quote" : "");
        keys.add(escape.isPresent() ? "escape" : "");
        keys.add(rowDelimiter.isPresent() ? "row_delimiter" : "");
        keys.add(skipRows.isPresent() ? "skip_rows" : "");
        keys.add(skipFooter.isPresent() ? "skip_footer" : "");
        keys.add(keepEmptyRows.isPresent() ? "keep_empty_rows" : "");
        keys.add(nullValues.isPresent() ? "null_values" : "");
        keys.add(decimalMark.isPresent() ? "decimal_mark" : "");
        keys.add(timeZone.isPresent() ? "time_zone" : "");
        keys.add(dateFormat.isPresent() ? "date_format" : "");
        keys.add(timestampFormat.isPresent() ? "timestamp_format" : "");
        keys.add(formats.isPresent() ? "formats" : "");
        keys.add(firstYear.isPresent() ? "first_year" : "");
        keys.add(root.isPresent() ? "root" : "");
        keys.add(fromTable.isPresent() ? "from_table" : "");
        keys.add(wholeOldRows.isPresent() ? "whole_old_rows" : "");
        keys.removeAll(List.of(""));
        return keys;
    }

    /** These options, with a table to take if they name none. */
    public ReadOptions orFromTable(Optional<String> table) {
        return new ReadOptions(
                path,
                format,
                encoding,
                header,
                delimiter,
                quote,
                escape,
                rowDelimiter,
                skipRows,
                skipFooter,
                keepEmptyRows,
                nullValues,
                decimalMark,
                timeZone,
                dateFormat,
                timestampFormat,
                formats,
                firstYear,
                root,
                fromTable.or(() -> table),
                wholeOldRows);
    }

    /** How values are spelt. Stops the run if a param has given an option a value that cannot work. */
    public TextRules rules(RunContext context) {
        DecimalMark mark = decimalMark.isEmpty()
                ? DecimalMark.LIKELY_POINT
                : decimalMark.get().equals(",") ? DecimalMark.COMMA : DecimalMark.POINT;
        return new TextRules(
                nullValues.orElse(List.of()),
                mark,
                zone(context),
                pattern(context, "date_format", dateFormat, Type.DATE),
                pattern(context, "timestamp_format", timestampFormat, Type.TIMESTAMP_TZ),
                formats.orElse(Map.of()),
                firstYear.orElse(null));
    }

    /** The zone that was asked for, if any. */
    public @Nullable ZoneId zone(RunContext context) {
        if (timeZone.isEmpty()) {
            return null;
        }
        String name = context.resolve(timeZone.get());
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new RunException("time_zone: '" + name + "' is no known time zone", e);
        }
    }

    private static @Nullable String pattern(RunContext context, String key, Optional<Setting> setting, Type type) {
        if (setting.isEmpty()) {
            return null;
        }
        String pattern = context.resolve(setting.get());
        Optional<String> problem = TimePattern.problem(pattern, type);
        if (problem.isPresent()) {
            throw new RunException(key + ": " + problem.get());
        }
        return pattern;
    }

    /** The encoding that was asked for, if any. */
    public @Nullable Charset charset(RunContext context) {
        if (encoding.isEmpty()) {
            return null;
        }
        String name = context.resolve(encoding.get());
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new RunException("'" + name + "' is no known encoding", e);
        }
    }
}
