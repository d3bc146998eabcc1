package dev.cannery.internal.format.json;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.file.OutputFormat;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.WriteOptions;
import java.util.List;

/** Writes the format {@code json}: one array of objects. */
@AutoService(OutputFormat.class)
public final class JsonOutputFormat extends TextOutputFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<String> extensions() {
        return List.of("json", "geojson");
    }

    @Override
    public boolean canAppend() {
        return false;
    }

    @Override
    public Writing writing(RunContext context, WriteOptions options, Table table) {
        return new RowWriting(table.schema(), true);
    }
}
