package dev.cannery.internal.function.js;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonReader;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a script's values into cells. A decimal rounds half up; whatever else does not fit is a bad row. */
public final class CellStores {
    public static final int DEEPEST = 1000;

    private CellStores() {}

    public static void store(@Nullable Object value, @Nullable Cell result) {
        Cell cell = Objects.requireNonNull(result);
        if (value instanceof String text && cell instanceof TextCell into) {
            into.set(text);
        } else if (value instanceof Double number && cell instanceof DoubleCell into) {
            into.set(number);
        } else {
            convert(value, cell);
        }
    }

    /** A value for a column that the build took for text. Two nulls add up to 0, which must not be written out as one. */
    public static @Nullable Object text(@Nullable Object value) {
        if (value instanceof Double number) {
            throw new BadRowException(
                    "expected text, but + gave a number, as neither side was a text; write (a ?? '') + (b ?? '')",
                    Coercions.text(number));
        }
        return value;
    }

    private static void convert(@Nullable Object value, Cell cell) {
        if (value == null || value == Undefined.VALUE) {
            cell.setNull();
        } else if (cell instanceof JsonCell json) {
            json.set(JsonOutput.forColumn(value));
        } else if (value instanceof Originals.Exact exact) {
            exact(exact, cell);
        } else if (value instanceof String text) {
            TextValues.parse(text, cell);
        } else if (value instanceof JsDate date && date.isValid()) {
            boolean day = cell instanceof DateCell && date.time % 86_400_000 == 0;
            TextValues.parse(day ? date.fields().toLocalDate().toString() : date.iso(), cell);
        } else if (cell instanceof TextCell text && !(value instanceof Opaque || value instanceof JsDate)) {
            text.set(value instanceof JsObject ? JsonOutput.forColumn(value) : Coercions.text(value));
        } else if (value instanceof Double number) {
            number(number, cell);
        } else if (value instanceof BigInteger big) {
            bigInt(big, cell);
        } else if (value instanceof Boolean truth && cell instanceof BooleanCell flag) {
            flag.set(truth);
        } else if (value instanceof JsArray array && cell instanceof ArrayCell elements) {
            elements.setEmpty();
            for (Object element : array.elements) {
                store(element, elements.add());
            }
        } else if (value.getClass() == JsObject.class && cell instanceof StructCell struct) {
            struct((JsObject) value, struct);
        } else if (value.getClass() == JsObject.class && cell instanceof MapCell map) {
            map((JsObject) value, map);
        } else {
            throw doesNotFit(value, cell.type());
        }
    }

    private static void number(double number, Cell cell) {
        if (cell instanceof IntegerCell integer && Math.abs(number) <= 0x1p53 && number == Math.rint(number)) {
            integer.set((long) number);
        } else if (Double.isFinite(number)) {
            digits(Coercions.text(number), cell);
        } else {
            throw doesNotFit(number, cell.type());
        }
    }

    private static void bigInt(BigInteger big, Cell cell) {
        if (cell instanceof DoubleCell && !isWrittenAlike(big)) {
            throw new BadRowException(
                    "expected " + cell.type().nullable() + ", which cannot hold this BigInt exactly", big);
        }
        digits(big.toString(), cell);
    }

    /** A double may equal 2^62, and still be written 4611686018427388000. */
    private static boolean isWrittenAlike(BigInteger big) {
        double nearest = big.doubleValue();
        return Double.isFinite(nearest) && new BigDecimal(Coercions.text(nearest)).compareTo(new BigDecimal(big)) == 0;
    }

    /** A number counts with the digits with which it is written. */
    private static void digits(String digits, Cell cell) {
        if (cell instanceof DoubleCell number) {
            number.set(Double.parseDouble(digits));
            return;
        }
        BigDecimal exact = Originals.magnitude(digits);
        if (cell instanceof DecimalCell decimal && exact != null) {
            decimal.set(exact.setScale(cell.type().scale(), RoundingMode.HALF_UP));
        } else if (cell instanceof IntegerCell && exact != null && exact.scale() <= 0) {
            cell.setValue(exact.toBigInteger());
        } else {
            throw new BadRowException("expected " + cell.type().nullable(), digits);
        }
    }

    private static void exact(Originals.Exact exact, Cell cell) {
        if (cell instanceof TextCell text && !(exact.value() instanceof String)) {
            text.set(exact.json());
        } else if (exact.value() instanceof Double) {
            digits(exact.json(), cell);
        } else if (exact.type().nullable().equals(cell.type().nullable())) {
            byte[] json = exact.json().getBytes(StandardCharsets.UTF_8);
            new JsonReader(cell.type(), TextRules.DEFAULT.parser()).read(json, 0, json.length, cell);
        } else {
            store(exact.value(), cell);
        }
    }

    private static void struct(JsObject object, StructCell struct) {
        List<String> strangers = object.keys();
        struct.setEmpty();
        for (int i = 0; i < struct.size(); i++) {
            String name = struct.type().fields().get(i).name();
            strangers.remove(name);
            try {
                store(object.get(name), struct.field(i));
            } catch (BadRowException e) {
                throw e.in(name);
            }
        }
        for (String name : strangers) {
            if (object.get(name) != Undefined.VALUE) {
                throw new BadRowException(
                        "expected only the fields of " + struct.type().nullable(), name);
            }
        }
    }

    private static void map(JsObject object, MapCell map) {
        Set<String> keys = new HashSet<>();
        map.setEmpty();
        for (String key : object.keys()) {
            if (object.get(key) != Undefined.VALUE) {
                int index = map.add();
                store(key, map.key(index));
                store(object.get(key), map.value(index));
                if (!keys.add(Views.text(map.key(index)))) {
                    throw new BadRowException("a map's key is repeated", key);
                }
            }
        }
    }

    static BadRowException doesNotFit(Object value, Type type) {
        String expected = "expected " + type.nullable();
        return value instanceof JsObject && !(value instanceof JsDate)
                ? new BadRowException(expected + ", but the script gave a value of class " + Prototypes.classOf(value))
                : new BadRowException(expected, Coercions.text(value));
    }
}
