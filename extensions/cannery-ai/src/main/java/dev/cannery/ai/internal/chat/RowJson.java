package dev.cannery.ai.internal.chat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.StructCell;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;

/** Some columns of a row as the JSON object that a model reads. */
final class RowJson {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private RowJson() {}

    static String of(Row row, List<Column> columns) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            writeObject(columns, index -> row.cell(columns.get(index)), out);
        }
        return text.toString();
    }

    private static void writeObject(List<Column> columns, IntFunction<Cell> cells, JsonGenerator out)
            throws IOException {
        out.writeStartObject();
        for (int i = 0; i < columns.size(); i++) {
            out.writeFieldName(columns.get(i).name());
            write(cells.apply(i), out);
        }
        out.writeEndObject();
    }

    private static void write(Cell cell, JsonGenerator out) throws IOException {
        if (cell.isNull()) {
            out.writeNull();
            return;
        }
        switch (cell.type().kind()) {
            case BOOLEAN, INTEGER, DOUBLE, DECIMAL -> out.writeObject(cell.value());
            case FLOAT -> out.writeNumber((float) ((DoubleCell) cell).get());
            case STRING, BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> out.writeString(text(cell));
            case JSON -> out.writeRawValue(((JsonCell) cell).get());
            case STRUCT -> writeObject(cell.type().fields(), ((StructCell) cell)::field, out);
            case ARRAY -> {
                ArrayCell array = (ArrayCell) cell;
                out.writeStartArray();
                for (int i = 0; i < array.size(); i++) {
                    write(array.get(i), out);
                }
                out.writeEndArray();
            }
            case MAP -> {
                MapCell map = (MapCell) cell;
                out.writeStartObject();
                for (int i = 0; i < map.size(); i++) {
                    out.writeFieldName(text(map.key(i)));
                    write(map.value(i), out);
                }
                out.writeEndObject();
            }
        }
    }

    private static String text(Cell cell) {
        return cell.value() instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : cell.toString();
    }
}
