package dev.cannery.cdc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.jdbc.internal.database.DatabaseColumn;
import dev.cannery.jdbc.internal.database.Fetched;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Brings Debezium's values into the forms of {@link Fetched}, so that a column reads as it does in a {@code jdbc} source. */
final class Values {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final byte[] UNAVAILABLE_BYTES = UNAVAILABLE.getBytes(UTF_8);
    private static final String UNAVAILABLE_UUID =
            UUID.nameUUIDFromBytes(UNAVAILABLE_BYTES).toString();
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Values() {}

    /** Whether this stands for a large value that PostgreSQL did not send. An array of numbers spells the word's bytes. */
    static boolean isUnavailable(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.size() == 1
                    ? isUnavailable(list.get(0)) || UNAVAILABLE_UUID.equals(list.get(0))
                    : list.size() == UNAVAILABLE_BYTES.length
                            && IntStream.range(0, list.size())
                                    .allMatch(i -> list.get(i) instanceof Number number
                                            && number.longValue() == UNAVAILABLE_BYTES[i]);
        }
        return value instanceof String text
                ? text.equals(UNAVAILABLE) || text.startsWith("{\"" + UNAVAILABLE + "\":")
                : (value instanceof ByteBuffer || value instanceof byte[])
                        && Arrays.equals(bytes(value), UNAVAILABLE_BYTES);
    }

    static @Nullable Object of(@Nullable Object value, Schema schema, DatabaseColumn column) {
        if (value == null) {
            return null;
        } else if (value instanceof List<?> elements) {
            return new Elements(elements, schema.valueSchema(), column);
        } else if (value instanceof Struct || value instanceof Map) {
            throw new BadRowException(
                    "a " + column.declared() + " cannot be captured; declare a schema without this column");
        }
        return switch (Objects.requireNonNullElse(schema.name(), "")) {
            case "io.debezium.time.Date" -> LocalDate.ofEpochDay(whole(value));
            case "io.debezium.time.Time" -> time(whole(value) * 1000);
            case "io.debezium.time.MicroTime" -> time(whole(value));
            case "io.debezium.time.Timestamp" -> timestamp(whole(value), ChronoUnit.MILLIS);
            case "io.debezium.time.MicroTimestamp" -> timestamp(whole(value), ChronoUnit.MICROS);
            case "io.debezium.time.ZonedTimestamp" ->
                isZeroTimestamp(value, column) ? new Fetched.ZeroDate(ZeroDates.ZERO_DATETIME) : value;
            case ZeroDates.DATE ->
                value.equals(ZeroDates.ZERO_DATE)
                        ? new Fetched.ZeroDate((String) value)
                        : LocalDate.parse((String) value);
            case ZeroDates.DATETIME ->
                value.equals(ZeroDates.ZERO_DATETIME)
                        ? new Fetched.ZeroDate((String) value)
                        : LocalDateTime.parse((String) value);
            case "io.debezium.data.Bits" -> bits(bytes(value), column);
            default -> plain(value, column);
        };
    }

    /** MySQL's {@code timestamp} starts a second after the epoch, which itself is how its zero date is stored. */
    private static boolean isZeroTimestamp(Object value, DatabaseColumn column) {
        return column.declared().name().equals("timestamp")
                && ((String) value).startsWith("1970-01-01T00:00:00")
                && Instant.parse((String) value).equals(Instant.EPOCH);
    }

    private static Object plain(Object value, DatabaseColumn column) {
        if (value instanceof String text) {
            return Set.of("character", "bpchar").contains(column.declared().name()) ? Fetched.unpadded(text) : text;
        } else if (value instanceof ByteBuffer) {
            return bytes(value);
        } else if (value instanceof Double real && column.type().kind() == Kind.FLOAT) {
            return real.floatValue();
        }
        return value instanceof Integer || value instanceof Short ? (Object) whole(value) : value;
    }

    private static long whole(Object value) {
        return ((Number) value).longValue();
    }

    private static LocalTime time(long micros) {
        if (micros < 0 || micros >= MICROS_PER_DAY) {
            throw new BadRowException("expected a time within one day", Duration.of(micros, ChronoUnit.MICROS));
        }
        return LocalTime.ofNanoOfDay(micros * 1000);
    }

    private static LocalDateTime timestamp(long sinceEpoch, ChronoUnit unit) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(sinceEpoch, unit), ZoneOffset.UTC);
    }

    /** Debezium has the least significant byte first. MySQL's bits are read as bytes, and PostgreSQL's as text. */
    private static Object bits(byte[] reversed, DatabaseColumn column) {
        int size = Math.max(column.declared().size(), 1);
        byte[] bytes = new byte[Math.max(reversed.length, (size + 7) / 8)];
        for (int i = 0; i < reversed.length; i++) {
            bytes[bytes.length - 1 - i] = reversed[i];
        }
        if (column.type().kind() == Kind.BYTES) {
            return bytes;
        } else if (!column.declared().name().equals("bit")) {
            throw new BadRowException("a " + column.declared() + " cannot be captured, since its length is not sent");
        }
        String digits = new BigInteger(1, bytes).toString(2);
        return "0".repeat(Math.max(0, size - digits.length())) + digits;
    }

    static byte[] bytes(Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        }
        return (byte[]) value;
    }

    private record Elements(List<?> elements, Schema schema, DatabaseColumn column) implements Fetched.Special {
        @Override
        public void decode(Cell into) {
            if (!(into instanceof ArrayCell array)) {
                throw new BadRowException("expected " + into.type().nullable() + ", but this is an array");
            }
            array.setEmpty();
            for (Object element : elements) {
                Fetched.decode(of(element, schema, column), array.add());
            }
        }
    }
}
