package dev.cannery.internal.format.csv;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.file.WriteOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Comma-separated values, and their relatives with other delimiters. */
@AutoService(Format.class)
public class CsvFormat implements TextFormat {
    private final String name;
    private final String usualDelimiter;

    public CsvFormat() {
        this("csv", ",");
    }

    CsvFormat(String name, String usualDelimiter) {
        this.name = name;
        this.usualDelimiter = usualDelimiter;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> extensions() {
        return List.of(name);
    }

    @Override
    public List<String> readOptions() {
        List<String> keys = new ArrayList<>(List.of(
                "encoding",
                "header",
                "delimiter",
                "quote",
                "escape",
                "row_delimiter",
                "skip_rows",
                "skip_footer",
                "keep_empty_rows"));
        keys.addAll(ReadOptions.SPELLING);
        return keys;
    }

    @Override
    public List<String> writeOptions() {
        return List.of("header", "delimiter", "spreadsheet_safe");
    }

    @Override
    public void check(ReadOptions options, Table table, Planning planning) {
        String quote = options.quote().orElse("\"");
        if (!isMarkOrNothing(quote)) {
            planning.error(
                    planning.option("quote"),
                    "the quote must be one ASCII punctuation mark",
                    "for a file without quoting, write quote: ''");
        }
        String escape = options.escape().orElse("");
        if (!isMarkOrNothing(escape)) {
            planning.error(
                    planning.option("escape"),
                    "the escape must be one ASCII punctuation mark",
                    "for a backslash, write escape: '\\' in single quotes");
        }
        String rowDelimiter = CsvDialect.unescape(options.rowDelimiter().orElse(""));
        if (options.rowDelimiter().isPresent()
                && (rowDelimiter.isEmpty() || CsvDialect.holdsAny(rowDelimiter, quote + escape))) {
            planning.error(
                    planning.option("row_delimiter"),
                    "row_delimiter cannot be empty or hold the quote or the escape",
                    "leave it out to take any line end");
        }
        checkDelimiter(options.delimiter(), quote + escape, rowDelimiter, planning);
    }

    private static boolean isMarkOrNothing(String option) {
        return option.matches("\\p{Punct}?");
    }

    @Override
    public void check(WriteOptions options, Table table, Planning planning) {
        checkDelimiter(options.delimiter(), "\"", "", planning);
    }

    private static void checkDelimiter(Optional<Setting> option, String marks, String rowDelimiter, Planning planning) {
        option.flatMap(planning::resolveNow)
                .map(delimiter -> CsvDialect.problem(CsvDialect.unescape(delimiter), marks, rowDelimiter))
                .ifPresent(problem -> planning.error(
                        planning.option("delimiter"), problem, "the usual ones are ',' ';' '|' and \"\\t\""));
    }

    /** This run's value of the option {@code delimiter}. */
    static String delimiter(RunContext context, Setting option, String marks, String rowDelimiter) {
        String delimiter = CsvDialect.unescape(context.resolve(option));
        String problem = CsvDialect.problem(delimiter, marks, rowDelimiter);
        if (problem != null) {
            throw new RunException(problem);
        }
        return delimiter;
    }

    @Override
    public TextFormat.Reading<?> reading(RunContext context, ReadOptions options, Table table) {
        return new CsvReading(context, options, table.schema(), usualDelimiter);
    }

    @Override
    public TextFormat.Writing writing(RunContext context, WriteOptions options, Table table) {
        return new CsvWriting(context, options, table.schema(), usualDelimiter);
    }
}
