package dev.cannery.codegen.internal.builtin.file;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.file.OutputFormat;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SinkPlanning;
import dev.cannery.codegen.internal.check.FactoryFacts;
import dev.cannery.internal.file.FileSink;
import dev.cannery.internal.file.FileSystems;
import dev.cannery.internal.file.WriteMode;
import dev.cannery.internal.file.WriteOptions;
import java.util.Optional;

/** Plans the {@code file} sink. */
@AutoService(Factory.class)
public final class FileSinkFactory extends FactoryFacts<WriteOptions> implements SinkFactory<WriteOptions> {
    public FileSinkFactory() {
        super("file", WriteOptions.class, "Write a file", "Files");
    }

    @Override
    public void plan(WriteOptions options, SinkPlanning planning) {
        Table table = planning.input();
        FormatChoice<OutputFormat> choice = new FormatChoice<>(planning, options, OutputFormat.class);
        FileSystems systems = choice.fileSystems();
        Optional<OutputFormat> format = choice.planned(false);
        if (table.changes()
                && !planning.hasErrors()
                && format.filter(OutputFormat::holdsChanges).isEmpty()) {
            planning.error(
                    options.path(),
                    "table '" + table.name() + "' is a change stream, and a plain "
                            + format.map(plain -> plain.name() + " ").orElse("")
                            + "file cannot express an update or a delete; row_kind_extractor makes its rows plain",
                    "add row_kind_extractor: kind, or type_filter: insert; or write format: debezium_json");
        }
        if (format.isPresent()) {
            if (options.appends() && !FileSink.canAppend(format.get())) {
                planning.error(
                        planning.option("mode"),
                        "rows cannot be added to a " + format.get().name() + " file",
                        "write csv or jsonl, or give each run a path of its own");
            }
            format.get().check(options, table, planning);
            if (table.changes() && format.get().holdsChanges()) {
                planning.requireKey(options.path(), format.get().name());
            }
        }
        String path = options.path().toString();
        boolean needsAnEnd = path.endsWith(".gz")
                || format.filter(chosen -> !FileSink.canAppend(chosen)).isPresent();
        if (!table.bounded() && needsAnEnd) {
            planning.error(
                    options.path(),
                    "the rows of table '" + table.name() + "' never end, so this file could never be completed",
                    "write jsonl, csv or a change format, uncompressed");
        }
        if (!table.bounded() && options.mode().equals(Optional.of(WriteMode.REPLACE))) {
            planning.error(
                    planning.option("mode"),
                    "the rows of table '" + table.name() + "' never end, so a run that resumes must add to this file",
                    "remove 'mode', or say append");
        }
        if (!path.equals("/dev/null")) {
            planning.target(options.path(), path.replaceAll("(?<![^/])\\./", ""));
        }
        planning.runs(FileSink.class, options, table, format, choice.others(format), systems);
    }
}
