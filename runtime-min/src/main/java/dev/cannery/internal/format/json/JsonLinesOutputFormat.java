package dev.cannery.internal.format.json;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.file.OutputFormat;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.WriteOptions;
import java.util.List;

/** Writes the format {@code jsonl}: an object on each line. */
@AutoService(OutputFormat.class)
public final class JsonLinesOutputFormat extends TextOutputFormat {
    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public List<String> extensions() {
        return List.of("jsonl", "ndjson");
    }

    @Override
    public Writing writing(RunContext context, WriteOptions options, Table table) {
        return new RowWriting(table.schema(), false);
    }
}
