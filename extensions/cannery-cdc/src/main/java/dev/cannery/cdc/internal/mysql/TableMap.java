package dev.cannery.cdc.internal.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The event that comes before a table's rows: its name, and how each column is stored. It has no names of columns. */
final class TableMap {
    final String database;
    final String table;
    private final ByteBuffer rest;
    private @Nullable List<ColumnLayout> columns;

    TableMap(BinlogEvent event) {
        rest = event.body().position(BinlogEvent.HEADER + 8);
        database = name();
        table = name();
    }

    private String name() {
        String name = new String(Wire.bytes(rest, Byte.toUnsignedInt(rest.get())), UTF_8);
        rest.get();
        return name;
    }

    /** Read only for a table that matters, so that no other can stop the capture with a type of its own. */
    List<ColumnLayout> columns() {
        if (columns == null) {
            columns = new ArrayList<>();
            byte[] types = Wire.bytes(rest, Wire.count(rest));
            Wire.count(rest);
            for (byte type : types) {
                columns.add(ColumnLayout.read(Byte.toUnsignedInt(type), rest));
            }
        }
        return columns;
    }

    /** Cuts the next row into its values' bytes, with null for null and for those that are left out. */
    @Nullable
    ByteBuffer[] row(ByteBuffer in, BitSet present) {
        @Nullable ByteBuffer[] values = new ByteBuffer[columns().size()];
        BitSet nulls = Wire.bits(in, present.cardinality());
        int place = 0;
        for (int column = present.nextSetBit(0);
                column >= 0 && column < values.length;
                column = present.nextSetBit(column + 1)) {
            if (!nulls.get(place++)) {
                values[column] = columns().get(column).cut(in);
            }
        }
        return values;
    }
}
