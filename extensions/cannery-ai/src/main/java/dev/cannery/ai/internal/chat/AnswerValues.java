package dev.cannery.ai.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;

/** Puts a model's JSON into cells. Nothing is coerced or rounded: what {@link AnswerSchema} did not ask for is refused. */
final class AnswerValues {
    /** Beyond any type's range, and short of an exponent that would take long to write out. */
    private static final int LARGEST_SCALE = 1000;

    private AnswerValues() {}

    static void read(JsonNode json, Cell cell) {
        if (json.isNull()) {
            cell.setNull();
        } else if (json.isArray() && cell instanceof ArrayCell array) {
            array.setEmpty();
            json.forEach(element -> read(element, array.add()));
        } else if (json.isObject() && cell instanceof StructCell struct) {
            readFields(json, struct);
        } else {
            try {
                cell.setValue(scalar(json, cell.type()));
            } catch (ArithmeticException | DateTimeException e) {
                throw mismatch(json, cell.type());
            }
        }
    }

    private static void readFields(JsonNode json, StructCell struct) {
        List<Column> fields = struct.type().fields();
        if (json.size() != fields.size() || !fields.stream().allMatch(field -> json.has(field.name()))) {
            throw new BadRowException(
                    "expected exactly the members " + Schema.of(fields).names(), json);
        }
        struct.setEmpty();
        for (int i = 0; i < fields.size(); i++) {
            try {
                read(json.path(fields.get(i).name()), struct.field(i));
            } catch (BadRowException e) {
                throw e.in(fields.get(i).name());
            }
        }
    }

    private static Object scalar(JsonNode json, Type type) {
        boolean fits = type.kind().isNumber()
                ? json.isNumber() && Math.abs((long) json.decimalValue().scale()) <= LARGEST_SCALE
                : type.kind() == Kind.BOOLEAN ? json.isBoolean() : json.isTextual();
        if (!fits) {
            throw mismatch(json, type);
        }
        return switch (type.kind()) {
            case BOOLEAN -> json.booleanValue();
            case INTEGER -> json.decimalValue().toBigIntegerExact();
            case DECIMAL -> json.decimalValue();
            case FLOAT, DOUBLE -> {
                double value = json.doubleValue();
                if (Double.isInfinite(value)
                        || (value == 0 && json.decimalValue().signum() != 0)) {
                    throw mismatch(json, type);
                }
                yield value;
            }
            case STRING -> json.asText();
            case DATE -> LocalDate.parse(json.asText());
            case TIME -> LocalTime.parse(json.asText());
            case TIMESTAMP -> LocalDateTime.parse(json.asText());
            case TIMESTAMP_TZ -> OffsetDateTime.parse(json.asText()).toInstant();
            case ARRAY, STRUCT, BYTES, MAP, JSON -> throw mismatch(json, type);
        };
    }

    private static BadRowException mismatch(JsonNode json, Type type) {
        return new BadRowException("expected " + type.nullable(), json);
    }
}
