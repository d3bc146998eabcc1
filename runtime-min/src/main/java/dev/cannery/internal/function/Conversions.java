package dev.cannery.internal.function;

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
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Cells;
import dev.cannery.internal.value.ScalarText;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.json.JsonValues;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code cast} transform's conversions. What does not fit is a bad row. */
public final class Conversions {
    private static final int SECONDS_PER_DAY = 86_400;

    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Conversions() {}

    /** Converts a cell that is not null. The result may borrow its bytes. */
    public static void cast(Cell from, Cell to) {
        if (from instanceof TextCell text) {
            if (to instanceof TextCell result) {
                result.view(text.array(), text.offset(), text.length());
            } else {
                try {
                    TextValues.parse(text.array(), text.offset(), text.offset() + text.length(), to);
                } catch (BadRowException e) {
                    throw withoutFileOptions(e, to);
                }
            }
        } else if (from instanceof JsonCell) {
            store(Values.of(from), to);
        } else if (to instanceof TextCell text) {
            text.set(TextValues.format(from));
        } else if (to instanceof JsonCell json) {
            json.set(JsonValues.format(from));
        } else if (from instanceof DateCell date && to instanceof TimestampCell timestamp) {
            timestamp.set((long) date.epochDay() * SECONDS_PER_DAY, 0);
        } else if (from instanceof TimestampCell timestamp && to instanceof DateCell date) {
            date.setEpochDay(Math.floorDiv(timestamp.epochSecond(), SECONDS_PER_DAY));
        } else if (from instanceof TimestampCell timestamp && to instanceof TimeCell time) {
            time.setNanoOfDay(
                    Math.floorMod(timestamp.epochSecond(), SECONDS_PER_DAY) * 1_000_000_000L + timestamp.nano());
        } else if (!NumberCasts.cast(from, to)) {
            castAsObject(from, to);
        }
    }

    /** As {@link #cast}, from a scalar to text. */
    public static void print(Cell from, TextCell to, TextBuilder out) {
        ScalarText.write(from, ' ', out.begin().buffer());
        out.finish(to);
    }

    private static void castAsObject(Cell from, Cell to) {
        if (from instanceof DoubleCell number && to instanceof DecimalCell && Double.isFinite(number.get())) {
            store(new BigDecimal(TextValues.format(number)), to); // A float counts with its own digits.
        } else {
            store(Values.of(from), to);
        }
    }

    /** Converts a {@linkplain Values dynamic value}. */
    public static void store(@Nullable Object value, Cell to) {
        if (value == null) {
            to.setNull();
        } else if (to instanceof JsonCell json) {
            json.set(DynamicJson.write(value));
        } else if (to instanceof TextCell text) {
            text.set(text(value));
        } else if (value instanceof String text) {
            parse(text, to);
        } else if (value instanceof Number number) {
            storeNumber(number, to);
        } else if (value instanceof Boolean truth && to.type().kind().isNumber()) {
            to.setValue(truth ? 1L : 0L);
        } else if (value instanceof List<?> list && to instanceof ArrayCell array) {
            array.setEmpty();
            for (Object element : list) {
                store(element, array.add());
            }
        } else if (value instanceof Map<?, ?> map && to instanceof MapCell cell) {
            storeMap(map, cell);
        } else if (value instanceof Map<?, ?> map && to instanceof StructCell struct) {
            storeStruct(map, struct);
        } else if (to instanceof DateCell date && Values.plain(value) instanceof Instant instant) {
            date.setEpochDay(Math.floorDiv(instant.getEpochSecond(), SECONDS_PER_DAY));
        } else if (to instanceof TimeCell time && Values.plain(value) instanceof Instant instant) {
            time.set(LocalTime.ofInstant(instant, ZoneOffset.UTC));
        } else {
            to.setValue(Values.plain(value));
        }
    }

    private static void storeNumber(Number number, Cell to) {
        boolean finite = !(number instanceof Double real) || Double.isFinite(real);
        if (to instanceof DoubleCell cell) {
            double nearest = number.doubleValue();
            if (finite && Double.isInfinite(nearest)) {
                throw doesNotFit(number, to);
            }
            cell.set(nearest);
        } else if (to instanceof IntegerCell && (number instanceof Long || number instanceof BigInteger)) {
            to.setValue(number);
        } else if (!finite) {
            throw doesNotFit(number, to);
        } else if (to instanceof DecimalCell cell) {
            cell.set(Decimals.exact(number).setScale(to.type().scale(), RoundingMode.HALF_UP));
        } else {
            BigDecimal exact = Decimals.exact(number).stripTrailingZeros();
            if (to instanceof IntegerCell && exact.scale() <= 0) {
                to.setValue(exact.toBigInteger());
            } else if (to instanceof BooleanCell cell
                    && (exact.signum() == 0 || exact.compareTo(BigDecimal.ONE) == 0)) {
                cell.set(exact.signum() != 0);
            } else {
                throw doesNotFit(number, to);
            }
        }
    }

    /** The double that is written with this number's digits; if there is none, it is a bad row. */
    public static double sameDouble(long number) {
        return number >= -EXACT_IN_DOUBLE && number <= EXACT_IN_DOUBLE
                ? (double) number
                : sameDouble(BigDecimal.valueOf(number));
    }

    public static double sameDouble(DecimalCell number) {
        return Decimals.isWrittenAsItsDouble(number) ? Decimals.toDouble(number) : sameDouble(number.get());
    }

    public static double sameDouble(BigDecimal number) {
        double nearest = Decimals.toDouble(number);
        if (new BigDecimal(TextValues.format(nearest)).compareTo(number) != 0) {
            throw new BadRowException(
                    "beside a double, this number would lose digits; cast one of the two to the other's type",
                    number.toPlainString());
        }
        return nearest;
    }

    /** Parses a text that no file holds. */
    public static void parse(String text, Cell to) {
        try {
            TextValues.parse(text, to);
        } catch (BadRowException e) {
            throw withoutFileOptions(e, to);
        }
    }

    /** A reader's advice on a date names options of a file, such as {@code date_format}, which do nothing for a cast. */
    private static BadRowException withoutFileOptions(BadRowException e, Cell to) {
        if (e.field() != null || !(e.reason().contains("_format") || e.reason().contains("set formats"))) {
            return e;
        }
        String example =
                to instanceof DateCell ? "2024-03-05" : to instanceof TimeCell ? "14:30:00" : "2024-03-05 14:30:00";
        return new BadRowException(
                "expected " + to.type().nullable() + ", such as " + example
                        + " (to_date(text, pattern) reads another form)",
                e.value());
    }

    private static void storeMap(Map<?, ?> map, MapCell to) {
        to.setEmpty();
        Set<@Nullable Object> keys = new HashSet<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            int index = to.add();
            store(entry.getKey(), to.key(index));
            store(entry.getValue(), to.value(index));
            if (!keys.add(to.key(index).value())) {
                throw new BadRowException("a map's key is repeated", to.key(index));
            }
        }
    }

    private static void storeStruct(Map<?, ?> map, StructCell to) {
        to.setEmpty();
        int taken = 0;
        for (int i = 0; i < to.size(); i++) {
            String name = to.type().fields().get(i).name();
            taken += map.containsKey(name) ? 1 : 0;
            try {
                store(map.get(name), to.field(i));
            } catch (BadRowException e) {
                throw e.in(name);
            }
        }
        if (taken < map.size()) {
            throw new BadRowException("expected only the fields of " + to.type().nullable(), map.keySet());
        }
    }

    /** A dynamic value as the text of a JSON file, without quotes. */
    public static String text(Object value) {
        if (value instanceof Double number) {
            return TextValues.format(number);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Instant || value instanceof LocalDateTime) {
            Type type = value instanceof Instant ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
            return TextValues.format(Cells.holding(type, value)).replace(' ', 'T');
        } else if (value instanceof LocalTime) {
            return TextValues.format(Cells.holding(Type.TIME, value));
        } else if (value instanceof Duration duration) {
            return Durations.text(duration);
        }
        return value instanceof List || value instanceof Map ? DynamicJson.write(value) : value.toString();
    }

    private static BadRowException doesNotFit(Number number, Cell to) {
        return new BadRowException("expected " + to.type().nullable(), text(number));
    }
}
