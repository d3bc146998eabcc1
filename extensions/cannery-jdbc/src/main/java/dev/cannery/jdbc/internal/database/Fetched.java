package dev.cannery.jdbc.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Values as they come out of a result: text, bytes, a number, a boolean, one of {@code java.time}, or a {@link Special}.
 * One thread fetches them, and many decode them into cells, which need not be of the column's own type.
 */
public final class Fetched {
    private Fetched() {}

    /** A value that knows how to fill a cell. Its {@code toString} is the database's text for it. */
    public interface Special {
        void decode(Cell into);
    }

    /** Text that is still in the driver's bytes. */
    public static final class Utf8 implements Special {
        private static final byte[] JSON_NULL = "null".getBytes(UTF_8);

        private final byte[] bytes;

        public Utf8(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public void decode(Cell into) {
            if (into instanceof BytesCell raw) {
                raw.view(bytes, 0, bytes.length);
            } else if (into instanceof JsonCell json && isJsonNull()) {
                json.view(JSON_NULL, 0, JSON_NULL.length);
            } else {
                TextValues.parse(bytes, 0, bytes.length, into);
            }
        }

        /** A file has one null, but a database tells JSON's from its own. */
        private boolean isJsonNull() {
            int at = 0;
            while (at < bytes.length && bytes[at] >= 0 && bytes[at] <= ' ') {
                at++;
            }
            return at < bytes.length && bytes[at] == 'n' && toString().strip().equals("null");
        }

        @Override
        public String toString() {
            return new String(bytes, UTF_8);
        }
    }

    /** MySQL's {@code 0000-00-00}, its own word for no date. */
    public record ZeroDate(String text) implements Special {
        @Override
        public void decode(Cell into) {
            if (into instanceof TextCell || !into.type().isNullable()) {
                TextValues.parse(text, into);
            } else {
                into.setNull();
            }
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** Fills a cell with a value's exact equal, or throws a {@link BadRowException}. */
    public static void decode(@Nullable Object value, Cell into) {
        if (value == null) {
            into.setNull();
        } else if (value instanceof Special special) {
            special.decode(into);
        } else if (value instanceof Long number && into instanceof IntegerCell integer) {
            integer.set(number);
        } else if (value instanceof Double number && into instanceof DoubleCell real) {
            real.set(number);
        } else if (value instanceof BigDecimal number && into instanceof DecimalCell decimal) {
            decimal.set(number);
        } else if (value instanceof LocalDate day && into instanceof DateCell date) {
            date.set(day);
        } else if (value instanceof LocalDateTime time && into instanceof TimestampCell timestamp) {
            timestamp.set(time);
        } else if (value instanceof byte[] bytes) {
            decodeBytes(bytes, into);
        } else if (value instanceof Boolean truth && into.type().kind().isNumber()) {
            into.setValue(truth ? 1 : 0);
        } else {
            new Utf8(text(value).getBytes(UTF_8)).decode(into);
            if (value instanceof Long number
                    && into instanceof DoubleCell
                    && Fits.exact(into).compareTo(BigDecimal.valueOf(number)) != 0) {
                throw new BadRowException(
                        "expected a number that a " + into.type().nullable() + " need not round", number);
            }
        }
    }

    private static void decodeBytes(byte[] bytes, Cell into) {
        try {
            if (!(into instanceof BytesCell)) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            }
        } catch (CharacterCodingException e) {
            throw new BadRowException(
                    "expected " + into.type().nullable() + ", but these bytes are not text", text(bytes));
        }
        new Utf8(bytes).decode(into);
    }

    /** A value as a file would have it. */
    public static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Double number) {
            return TextValues.format(number);
        } else if (value instanceof Float) {
            return format(Type.FLOAT, value);
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return temporalAsText(value).toString();
    }

    /** A date or a time as a file would have it, and any other value as it is. */
    public static Object temporalAsText(Object value) {
        if (!(value instanceof Temporal) || value instanceof LocalDate) {
            return value instanceof LocalDate ? value.toString() : value;
        }
        return format(
                value instanceof LocalTime ? Type.TIME : value instanceof Instant ? Type.TIMESTAMP_TZ : Type.TIMESTAMP,
                value);
    }

    private static String format(Type type, Object value) {
        Cell cell = Cell.of(type);
        cell.setValue(value);
        return TextValues.format(cell);
    }

    /** Roughly the memory that a value takes. */
    public static int weight(@Nullable Object value) {
        int overhead = 40;
        if (value instanceof Utf8 text) {
            return overhead + text.bytes.length;
        } else if (value instanceof byte[] bytes) {
            return overhead + bytes.length;
        }
        return value instanceof String || value instanceof Special
                ? overhead + value.toString().length()
                : overhead;
    }

    /** Fetches a {@code char(n)} without its padding. */
    public static @Nullable Object unpadded(ResultSet result, int index) throws SQLException {
        String text = result.getString(index);
        return text == null ? null : unpadded(text);
    }

    public static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
}
