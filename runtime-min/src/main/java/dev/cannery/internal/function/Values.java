package dev.cannery.internal.function;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.run.RunException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic values: plain objects, told apart at run time. They are the {@linkplain Cell Java forms} of cells, except
 * that {@code json} is not text but what it denotes, with each number a {@link JsonNumber}. A {@link Duration} and a
 * {@link DynamicType} are dynamic values too. None is ever changed once another can see it.
 */
public final class Values {
    private Values() {}

    /** A cell's value, which outlives the row. */
    public static @Nullable Object of(Cell cell) {
        if (cell.isNull()) {
            return null;
        } else if (cell instanceof JsonCell json) {
            return DynamicJson.read(json);
        } else if (cell instanceof ArrayCell array) {
            return list(array);
        } else if (cell instanceof MapCell map) {
            return map(map);
        } else if (cell instanceof StructCell struct) {
            return map(struct);
        }
        return cell.value();
    }

    public static List<@Nullable Object> list(ArrayCell array) {
        List<@Nullable Object> list = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            list.add(of(array.get(i)));
        }
        return list;
    }

    public static Map<Object, @Nullable Object> map(MapCell cell) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < cell.size(); i++) {
            map.put(requireNonNull(cell.key(i).value()), of(cell.value(i)));
        }
        return map;
    }

    public static Map<Object, @Nullable Object> map(StructCell struct) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < struct.size(); i++) {
            map.put(struct.type().fields().get(i).name(), of(struct.field(i)));
        }
        return map;
    }

    /** The value itself, with its type forgotten. */
    @Total
    public static Object dynamic(Object value) {
        return value;
    }

    /** The value as operators see it: a JSON number as a plain one, and a date or a zoneless timestamp as an instant. */
    public static Object plain(Object value) {
        if (value instanceof JsonNumber number) {
            return number.plain();
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        return value instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : value;
    }

    /** A dynamic value where one kind is needed; any other kind is a bad row. */
    public static <T> T expect(Class<T> kind, Object value) {
        Object given = value;
        if (kind == Double.class && value instanceof JsonNumber number) {
            given = number.doubleValue();
        } else if (kind == BigDecimal.class && value instanceof Number number && !(value instanceof Double)) {
            given = Decimals.exact(number);
        } else if (!kind.isInstance(value)) {
            given = plain(value);
        }
        if (!kind.isInstance(given)) {
            throw new BadRowException(
                    "expected " + DynamicType.of(kind) + ", but found " + DynamicType.of(value), value);
        }
        return kind.cast(given);
    }

    /** Gives a list or a map the type arguments that the compiler has proved. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T proved(Object value) {
        return (T) value;
    }

    /** The failure of an operation that has no meaning for these operands. */
    public static BadRowException unsupported(String operation, @Nullable Object... operands) {
        StringJoiner types = new StringJoiner(" and ");
        for (Object operand : operands) {
            types.add(DynamicType.of(operand).toString());
        }
        return new BadRowException("cannot apply " + operation + " to " + types);
    }

    /** What a {@link Once} function makes of a param. A value that would make every row a bad one stops the run. */
    public static <T> T ofParam(String name, Object value, Function<String, T> maker) {
        try {
            return maker.apply((String) value);
        } catch (BadRowException e) {
            throw new RunException("param '" + name + "': " + e.getMessage(), e);
        }
    }
}
