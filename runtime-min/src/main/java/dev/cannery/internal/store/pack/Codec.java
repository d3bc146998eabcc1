package dev.cannery.internal.store.pack;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import java.util.List;

/**
 * Packs the values of one type, which both sides know. A run of cells starts with one bit each for presence.
 *
 * <p>There is a class for each kind for the reason that {@link ValueWriter} gives.
 */
abstract class Codec {
    /** Appends a value that is not null. */
    abstract void write(Cell cell, Buffer out);

    abstract void read(Cell cell, Varints in);

    static Codec of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new ScalarCodecs.Booleans();
            case INTEGER -> new ScalarCodecs.Integers();
            case FLOAT, DOUBLE -> new ScalarCodecs.Doubles();
            case DECIMAL -> new ScalarCodecs.Decimals();
            case STRING, BYTES, JSON -> new ScalarCodecs.Slices();
            case DATE -> new ScalarCodecs.Dates();
            case TIME -> new ScalarCodecs.Times();
            case TIMESTAMP, TIMESTAMP_TZ -> new ScalarCodecs.Timestamps();
            case ARRAY -> new Elements(of(type.element()));
            case MAP -> new Entries(of(type.key()), of(type.value()));
            case STRUCT -> new Fields(type.fields());
        };
    }

    static void writeAll(Codec[] codecs, Cell[] cells, Buffer out) {
        int bits = reserveBits(cells.length, out);
        for (int i = 0; i < cells.length; i++) {
            codecs[i].writeMember(cells[i], bits, i, out);
        }
    }

    static void readAll(Codec[] codecs, Cell[] cells, Varints in) {
        int bits = skipBits(cells.length, in);
        for (int i = 0; i < cells.length; i++) {
            codecs[i].readMember(cells[i], bits, i, in);
        }
    }

    private static int reserveBits(int count, Buffer out) {
        int start = out.length();
        for (int i = 0; i < count; i += 8) {
            out.append(0);
        }
        return start;
    }

    private static int skipBits(int count, Varints in) {
        return in.skip((count + 7) >>> 3);
    }

    private void writeMember(Cell cell, int bits, int index, Buffer out) {
        if (!cell.isNull()) {
            out.array()[bits + (index >>> 3)] |= (byte) (1 << (index & 7));
            write(cell, out);
        }
    }

    private void readMember(Cell cell, int bits, int index, Varints in) {
        if ((in.array[bits + (index >>> 3)] & (1 << (index & 7))) != 0) {
            read(cell, in);
        } else {
            cell.clear();
        }
    }

    private static final class Elements extends Codec {
        private final Codec elements;

        Elements(Codec elements) {
            this.elements = elements;
        }

        @Override
        void write(Cell cell, Buffer out) {
            ArrayCell array = (ArrayCell) cell;
            Varints.write(out, array.size());
            int bits = reserveBits(array.size(), out);
            for (int i = 0; i < array.size(); i++) {
                elements.writeMember(array.get(i), bits, i, out);
            }
        }

        @Override
        void read(Cell cell, Varints in) {
            ArrayCell array = (ArrayCell) cell;
            int size = (int) in.read();
            int bits = skipBits(size, in);
            array.setEmpty();
            for (int i = 0; i < size; i++) {
                elements.readMember(array.add(), bits, i, in);
            }
        }
    }

    private static final class Entries extends Codec {
        private final Codec keys;
        private final Codec values;

        Entries(Codec keys, Codec values) {
            this.keys = keys;
            this.values = values;
        }

        @Override
        void write(Cell cell, Buffer out) {
            MapCell map = (MapCell) cell;
            Varints.write(out, map.size());
            int bits = reserveBits(map.size(), out);
            for (int i = 0; i < map.size(); i++) {
                keys.write(map.key(i), out);
                values.writeMember(map.value(i), bits, i, out);
            }
        }

        @Override
        void read(Cell cell, Varints in) {
            MapCell map = (MapCell) cell;
            int size = (int) in.read();
            int bits = skipBits(size, in);
            map.setEmpty();
            for (int i = 0; i < size; i++) {
                keys.read(map.key(map.add()), in);
                values.readMember(map.value(i), bits, i, in);
            }
        }
    }

    private static final class Fields extends Codec {
        private final Codec[] fields;

        Fields(List<Column> columns) {
            fields = new Codec[columns.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = of(columns.get(i).type());
            }
        }

        @Override
        void write(Cell cell, Buffer out) {
            StructCell struct = (StructCell) cell;
            int bits = reserveBits(fields.length, out);
            for (int i = 0; i < fields.length; i++) {
                fields[i].writeMember(struct.field(i), bits, i, out);
            }
        }

        @Override
        void read(Cell cell, Varints in) {
            StructCell struct = (StructCell) cell;
            int bits = skipBits(fields.length, in);
            struct.setEmpty();
            for (int i = 0; i < fields.length; i++) {
                fields[i].readMember(struct.field(i), bits, i, in);
            }
        }
    }
}
