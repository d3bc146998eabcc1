package dev.cannery.cdc.internal.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** One event of the binary log, as its bytes without the checksum. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BinlogEvent(byte[] bytes) {
    static final int HEADER = 19;
    static final int QUERY = 2;
    static final int ROTATE = 4;
    static final int FORMAT_DESCRIPTION = 15;
    static final int XID = 16;
    static final int LOAD_QUERY = 18;
    static final int TABLE_MAP = 19;
    static final int INCIDENT = 26;
    static final int XA_PREPARE = 38;
    static final int COMPRESSED_TRANSACTION = 40;
    static final int MARIADB_GTID = 162;
    static final int COMPRESSED_QUERY = 165;

    /** What an event of rows does to them. */
    enum Rows {
        INSERT,
        UPDATE,
        DELETE,
        /** They are compressed, or have only the changed parts of JSON values. */
        UNREADABLE
    }

    private ByteBuffer all() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    long seconds() {
        return Integer.toUnsignedLong(all().getInt(0));
    }

    int type() {
        return Byte.toUnsignedInt(bytes[4]);
    }

    /** Where it ends in its file, or 0 for one that the server has made up. */
    long end() {
        return Integer.toUnsignedLong(all().getInt(13));
    }

    ByteBuffer body() {
        return all().position(HEADER);
    }

    @Nullable
    Rows rows() {
        return switch (type()) {
            case 23, 30 -> Rows.INSERT;
            case 24, 31 -> Rows.UPDATE;
            case 25, 32 -> Rows.DELETE;
            case 39, 166, 167, 168, 169, 170, 171 -> Rows.UNREADABLE;
            default -> null;
        };
    }

    /** The number by which a table map and its rows know the table. */
    long tableId() {
        return Wire.little(body(), 6);
    }

    /** An event of rows, from its number of columns on. Version 2 has more to skip. */
    ByteBuffer rowsBody() {
        ByteBuffer body = body();
        body.position(body.position() + 8);
        return type() < 30
                ? body
                : body.position(body.position() + Short.toUnsignedInt(body.getShort(body.position())));
    }

    LoggedStatement statement() {
        ByteBuffer body = body();
        int databaseLength = Byte.toUnsignedInt(body.get(HEADER + 8));
        int database = HEADER + 13 + (type() == LOAD_QUERY ? 13 : 0) + Short.toUnsignedInt(body.getShort(HEADER + 11));
        int text = database + databaseLength + 1;
        return new LoggedStatement(
                new String(bytes, database, databaseLength, UTF_8),
                new String(bytes, text, bytes.length - text, UTF_8));
    }
}
