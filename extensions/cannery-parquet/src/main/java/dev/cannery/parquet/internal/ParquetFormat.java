package dev.cannery.parquet.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.internal.file.DivisibleFormat;
import dev.cannery.internal.file.Faults;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.PendingFile;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.StoredFile;
import dev.cannery.internal.file.WriteOptions;
import dev.cannery.parquet.internal.read.Footer;
import dev.cannery.parquet.internal.read.ParquetSource;
import dev.cannery.parquet.internal.read.RowGroupPart;
import dev.cannery.parquet.internal.read.RowGroups;
import dev.cannery.parquet.internal.read.Spool;
import dev.cannery.parquet.internal.write.FileLayout;
import dev.cannery.parquet.internal.write.ParquetSink;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Apache Parquet. */
@AutoService(Format.class)
public final class ParquetFormat implements DivisibleFormat {
    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public List<String> extensions() {
        return List.of("parquet");
    }

    @Override
    public List<String> readOptions() {
        return List.of("decimal_mark", "time_zone", "date_format", "timestamp_format", "formats", "first_year");
    }

    @Override
    public List<String> writeOptions() {
        return List.of("compression", "time_unit");
    }

    @Override
    public void check(WriteOptions options, Table table, Planning planning) {
        checkChoice("compression", options.compression(), Compression.values(), planning);
        checkChoice("time_unit", options.timeUnit(), Resolution.values(), planning);
        if (!table.bounded()) {
            planning.error(
                    options.path(),
                    "the rows of table '" + table.name() + "' never end, so this file could never be completed",
                    "write jsonl, csv or a change format");
        }
        try {
            FileLayout.of(table.schema(), Resolution.MICROS);
        } catch (RunException e) {
            planning.error(options.path(), String.valueOf(e.getMessage()), "cast the column to json");
        }
    }

    private static void checkChoice(String key, Optional<String> given, Enum<?>[] choices, Planning planning) {
        List<String> names = Stream.of(choices).map(ParquetFormat::spelling).toList();
        if (given.isPresent() && !names.contains(given.get())) {
            planning.error(
                    given.get(),
                    "unknown " + key + " '" + given.get() + "'",
                    "choose from " + String.join(", ", names));
        }
    }

    private static <E extends Enum<E>> E choice(String key, String given, E[] choices) {
        for (E choice : choices) {
            if (spelling(choice).equals(given)) {
                return choice;
            }
        }
        throw new RunException("unknown " + key + " '" + given + "'");
    }

    private static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Optional<Schema> schema(StoredFile file) {
        try (Spool spool = new Spool()) {
            return Optional.of(Footer.read(file, spool).schema());
        } catch (IOException e) {
            throw Faults.reading(file.path(), e);
        }
    }

    @Override
    public Source<RowGroupPart> source(RunContext context, ReadOptions options, Table table, List<StoredFile> files) {
        return new ParquetSource(context, options, table.schema(), files, RowGroups.ALL);
    }

    @Override
    public List<byte[]> cut(RunContext context, ReadOptions options, Table table, StoredFile file, long size) {
        return RowGroups.cut(file, size).stream().map(RowGroups::toBytes).toList();
    }

    @Override
    public Source<RowGroupPart> source(
            RunContext context, ReadOptions options, Table table, StoredFile file, byte[] piece) {
        return new ParquetSource(context, options, table.schema(), List.of(file), RowGroups.of(piece));
    }

    @Override
    public Sink sink(RunContext context, WriteOptions options, Table table, PendingFile draft) {
        if (!table.bounded()) {
            throw new RunException("cannot write " + draft.path() + ": its rows never end, and Parquet needs an end");
        }
        Compression codec = choice("compression", options.compression().orElse("snappy"), Compression.values());
        Resolution resolution = choice("time_unit", options.timeUnit().orElse("micros"), Resolution.values());
        return new ParquetSink(FileLayout.of(table.schema(), resolution), codec, draft, context.threads());
    }
}
