package dev.cannery.jdbc.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.codec.Codecs;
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
        void decode(Cell into, Codecs codecs);
    }

    /** Text that is still in the driver's bytes. */
    public static final class Utf8 implements Special {
        private static final byte[] JSON_NULL = "null".getBytes(UTF_8);

        private final byte[] bytes;

        public Utf8(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public void decode(Cell into, Codecs codecs) {
            if (into instanceof BytesCell raw) {
                raw.view(bytes, 0, bytes.length);
            } else if (into instanceof JsonCell json && isJsonNull()) {
                json.view(JSON_NULL, 0, JSON_NULL.length);
            } else {
                codecs.fromText(bytes, 0, bytes.length, into);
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
        public void decode(Cell into, Codecs codecs) {
            if (into instanceof TextCell || !into.type().isNullable()) {
                codecs.fromText(text, into);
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
    public static void decode(@Nullable Object value, Cell into, Codecs codecs) {
        if (value == null) {
            into.setNull();
        } else if (value instanceof Special special) {
            special.decode(into, codecs);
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
            decodeBytes(bytes, into, codecs);
        } else if (value instanceof Boolean truth && into.type().kind().isNumber()) {
            into.setValue(truth ? 1 : 0);
        } else {
            new Utf8(text(value, codecs).getBytes(UTF_8)).decode(into, codecs);
            if (value instanceof Long number
                    && into instanceof DoubleCell
                    && Fits.exact(into, codecs).compareTo(BigDecimal.valueOf(number)) != 0) {
                throw new BadRowException(
                        "expected a number that a " + into.type().nullable() + " need not round", number);
            }
        }
    }

    private static void decodeBytes(byte[] bytes, Cell into, Codecs codecs) {
        try {
            if (!(into instanceof BytesCell)) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            }
        } catch (CharacterCodingException e) {
            throw new BadRowException(
                    "expected " + into.type().nullable() + ", but these bytes are not text", text(bytes, codecs));
        }
        new Utf8(bytes).decode(into, codecs);
    }

    /** A value as a file would have it. */
    public static String text(Object value, Codecs codecs) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Double number) {
            return format(Type.DOUBLE, number, codecs);
        } else if (value instanceof Float) {
            return format(Type.FLOAT, value, codecs);
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return temporalAsText(value, codecs).toString();
    }

    private static Object temporalAsText(Object value, Codecs codecs) {
        if (!(value instanceof Temporal) || value instanceof LocalDate) {
            return value instanceof LocalDate ? value.toString() : value;
        }
        return format(
                value instanceof LocalTime ? Type.TIME : value instanceof Instant ? Type.TIMESTAMP_TZ : Type.TIMESTAMP,
                value,
                codecs);
    }

    private static String format(Type type, Object value, Codecs codecs) {
        Cell cell = Cell.of(type);
        cell.setValue(value);
        return codecs.toText(cell);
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
