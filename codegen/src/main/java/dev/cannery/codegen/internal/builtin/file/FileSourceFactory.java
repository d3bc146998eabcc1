package dev.cannery.codegen.internal.builtin.file;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.internal.factory.FactoryFacts;
import dev.cannery.internal.file.FileSource;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.format.csv.CsvFormat;
import java.util.Optional;

/** Plans the {@code file} source. */
@AutoService(Factory.class)
public final class FileSourceFactory extends FactoryFacts<ReadOptions> implements SourceFactory<ReadOptions> {
    public FileSourceFactory() {
        super("file", ReadOptions.class, "Read files", "Files");
    }

    @Override
    public void plan(ReadOptions options, SourcePlanning planning) {
        FormatChoice choice = new FormatChoice(planning, options.path());
        Optional<Format> format = choice.choose(options.format(), true);
        if (planning.declared().isEmpty()) {
            planning.error(
                    options,
                    "a file source needs a schema",
                    "add schema: {fields: {id: int, name: string}}, or schema: {infer: sample.csv}");
            return;
        }
        Table table = planning.declared()
                .get()
                .withChanges(format.isPresent() && format.get().holdsChanges());
        new SpellingChecks(planning).check(options, table.schema());
        if (format.isPresent()) {
            choice.checkHeeded(options.given(), format.get().readOptions(), format.get());
            format.get().check(options, table, planning);
        } else {
            // The run will choose, and CSV's are the only options that it must find checked.
            new CsvFormat().check(options, table, planning);
        }
        if (options.path().constant().filter("-"::equals).isPresent()) {
            planning.needsOneProcess(options.path(), "it reads standard input, which no worker can reach");
        }
        planning.table(table);
        ReadOptions chosen = table.changes() ? options.orFromTable(planning.statedTableName()) : options;
        planning.runs(FileSource.class, chosen, table, FormatChoice.className(format));
    }
}
