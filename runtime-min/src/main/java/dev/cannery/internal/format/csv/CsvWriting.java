package dev.cannery.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.WriteOptions;

/** The options of one CSV sink, settled for the run. */
final class CsvWriting implements TextOutputFormat.Writing {
    private final RunContext context;
    private final Schema schema;
    private final boolean hasHeader;
    private final byte[] delimiter;
    private final boolean spreadsheetSafe;

    CsvWriting(RunContext context, WriteOptions options, Schema schema, String usualDelimiter) {
        this.context = context;
        this.schema = schema;
        hasHeader = options.header().orElse(true);
        spreadsheetSafe = options.spreadsheetSafe().orElse(false);
        String text = options.delimiter().isPresent()
                ? DelimiterOption.resolve(context, options.delimiter().get(), "\"", "")
                : usualDelimiter;
        delimiter = text.getBytes(UTF_8);
    }

    @Override
    public void begin(Buffer out) {
        if (!hasHeader) {
            return;
        }
        CellWriter writer = new CellWriter(delimiter, spreadsheetSafe);
        for (int i = 0; i < schema.size(); i++) {
            if (i > 0) {
                out.append(delimiter);
            }
            byte[] name = schema.column(i).name().getBytes(UTF_8);
            writer.writeText(name, 0, name.length, out);
        }
        out.append('\n');
    }

    @Override
    public TextOutputFormat.Encoder encoder(Row row) {
        return new CsvEncoder(row, delimiter, spreadsheetSafe, RawRecords.of(context));
    }
}
