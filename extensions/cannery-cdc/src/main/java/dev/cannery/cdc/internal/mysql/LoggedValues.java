package dev.cannery.cdc.internal.mysql;

import static java.util.stream.Collectors.joining;

import com.github.shyiko.mysql.binlog.event.deserialization.AbstractRowsEventDataDeserializer;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.SqlType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Decodes a column's values in the log into the forms of {@link Fetched}, so that it reads as it does in a query. */
final class LoggedValues {
    private final Server server;
    private final Charsets charsets;
    private final String table;
    private final Definition.Field field;
    private final SqlType declared;
    private final Type type;
    private final Map<Long, String> labels = new HashMap<>();

    LoggedValues(Server server, Charsets charsets, String table, Definition.Field field) {
        DatabaseColumn column = field.column(server.dialect);
        this.server = server;
        this.charsets = charsets;
        this.table = table;
        this.field = field;
        this.declared = column.declared();
        this.type = column.type();
    }

    /** Whether the log's column can be this one. If not, the table was altered in a way that was not logged. */
    boolean fits(ColumnLayout stored) {
        return switch (stored.form()) {
            case INTEGER, YEAR -> type.kind() == Kind.INTEGER;
            case FLOAT -> type.kind() == Kind.FLOAT;
            case DOUBLE -> type.kind() == Kind.DOUBLE;
            case DECIMAL -> type.kind() == Kind.DECIMAL;
            case BITS -> declared.name().equals("bit");
            case DATE -> type.kind() == Kind.DATE;
            case TIME, OLD_TIME -> type.kind() == Kind.TIME;
            case DATETIME, OLD_DATETIME -> type.kind() == Kind.TIMESTAMP;
            case TIMESTAMP, OLD_TIMESTAMP -> type.kind() == Kind.TIMESTAMP_TZ;
            case ENUM, SET -> !declared.labels().isEmpty();
            case BYTES, COMPRESSED -> type.kind() == Kind.STRING || type.kind() == Kind.BYTES;
            case JSON -> type.kind() == Kind.JSON;
        };
    }

    Object decode(ColumnLayout stored, ByteBuffer in) throws SQLException, IOException {
        int length = in.remaining();
        return switch (stored.form()) {
            case INTEGER -> integer(Wire.little(in, length), Long.SIZE - Byte.SIZE * length);
            case YEAR -> in.get(0) == 0 ? 0 : 1900 + Wire.little(in, 1);
            case FLOAT -> Float.intBitsToFloat((int) Wire.little(in, length));
            case DOUBLE -> Double.longBitsToDouble(Wire.little(in, length));
            case DECIMAL ->
                AbstractRowsEventDataDeserializer.asBigDecimal(
                        stored.precision(), stored.scale(), Wire.bytes(in, length));
            case BITS -> type.kind() == Kind.BOOLEAN ? (Object) (in.get() != 0) : Wire.bytes(in, length);
            case DATE, TIME, DATETIME, TIMESTAMP, OLD_TIME, OLD_DATETIME, OLD_TIMESTAMP ->
                LoggedTimes.decode(stored, in, server.dialect.subprotocol().equals("mariadb"));
            case ENUM -> label(Wire.little(in, length));
            case SET -> members(Wire.little(in, length));
            case BYTES -> string(Wire.bytes(in, length));
            case COMPRESSED -> string(inflate(in));
            case JSON -> LoggedJson.text(Wire.bytes(in, length), server);
        };
    }

    private Object integer(long bits, int unused) {
        if (type.isUnsignedBigint()) {
            return new BigDecimal(Long.toUnsignedString(bits));
        }
        return declared.unsigned() ? bits : bits << unused >> unused;
    }

    private String label(long number) throws SQLException {
        return number == 0 ? "" : exact(number, declared.labels().get((int) number - 1));
    }

    private String members(long bits) throws SQLException {
        return exact(
                bits,
                BitSet.valueOf(new long[] {bits}).stream()
                        .mapToObj(declared.labels()::get)
                        .collect(joining(",")));
    }

    /** The catalog shows a character beyond three bytes as {@code ?}, so such a label is taken from a row that has it. */
    private String exact(long number, String listed) throws SQLException {
        if (listed.contains("?") && !labels.containsKey(number)) {
            String column = server.dialect.quote(field.name());
            server.column(
                            "SELECT " + column + " FROM " + server.dialect.quoteTable(table) + " WHERE " + column
                                    + " + 0 = ? LIMIT 1",
                            number)
                    .forEach(label -> labels.put(number, label));
        }
        return labels.getOrDefault(number, listed);
    }

    /** The log drops the zeros at the end of a value of fixed length. */
    private Object string(byte[] bytes) throws SQLException {
        return switch (declared.name()) {
            case "binary" -> Arrays.copyOf(bytes, declared.size());
            case "uuid" -> {
                ByteBuffer whole = ByteBuffer.wrap(Arrays.copyOf(bytes, 16));
                yield new UUID(whole.getLong(), whole.getLong()).toString();
            }
            case "inet4" ->
                server.value("SELECT INET6_NTOA(UNHEX(?))", HexFormat.of().formatHex(Arrays.copyOf(bytes, 4)));
            case "inet6" ->
                server.value("SELECT CAST(UNHEX(?) AS INET6)", HexFormat.of().formatHex(Arrays.copyOf(bytes, 16)));
            default -> type.kind() == Kind.BYTES ? bytes : charsets.decode(bytes, field.detail());
        };
    }

    /** A first byte of 0 means as it is. Any other says how many bytes of length follow, and whether zlib's header does not. */
    private static byte[] inflate(ByteBuffer in) throws IOException {
        int header = in.hasRemaining() ? Byte.toUnsignedInt(in.get()) : 0;
        if (header == 0) {
            return Wire.bytes(in, in.remaining());
        }
        Wire.big(in, header & 0x07);
        Inflater inflater = new Inflater((header & 0x08) != 0);
        try (InputStream stream =
                new InflaterInputStream(new ByteArrayInputStream(Wire.bytes(in, in.remaining())), inflater)) {
            return stream.readAllBytes();
        } finally {
            inflater.end();
        }
    }
}
