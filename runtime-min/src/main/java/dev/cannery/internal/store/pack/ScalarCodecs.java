package dev.cannery.internal.store.pack;

import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.value.Words;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The {@link Codec}s of the kinds that hold no other cells. */
final class ScalarCodecs {
    private ScalarCodecs() {}

    static final class Booleans extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            out.append(((BooleanCell) cell).get() ? 1 : 0);
        }

        @Override
        void read(Cell cell, Varints in) {
            ((BooleanCell) cell).set(in.read() != 0);
        }
    }

    static final class Integers extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            Varints.writeSigned(out, ((IntegerCell) cell).get());
        }

        @Override
        void read(Cell cell, Varints in) {
            long value = in.readSigned();
            if (value < 0 && cell.type().isUnsigned()) {
                ((IntegerCell) cell).setUnsigned(value);
            } else {
                ((IntegerCell) cell).set(value);
            }
        }
    }

    static final class Doubles extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            Words.set(out.reserve(Double.BYTES), out.length(), Double.doubleToRawLongBits(((DoubleCell) cell).get()));
            out.setLength(out.length() + Double.BYTES);
        }

        @Override
        void read(Cell cell, Varints in) {
            ((DoubleCell) cell).set(Double.longBitsToDouble(Words.at(in.array, in.skip(Double.BYTES))));
        }
    }

    /** A wide decimal starts with the length of its digits, or with 0 if a number follows as a compact one's does. */
    static final class Decimals extends Codec {
        private static final long COMPACT_LIMIT = 1_000_000_000_000_000_000L;

        @Override
        void write(Cell cell, Buffer out) {
            DecimalCell decimal = (DecimalCell) cell;
            if (decimal.isCompact()) {
                Varints.writeSigned(out, decimal.unscaled());
            } else if (decimal.hasUnscaled()
                    && decimal.unscaled() > -COMPACT_LIMIT
                    && decimal.unscaled() < COMPACT_LIMIT) {
                out.append(0);
                Varints.writeSigned(out, decimal.unscaled());
            } else {
                byte[] digits = decimal.get().unscaledValue().toByteArray();
                Varints.writeBytes(out, digits, 0, digits.length);
            }
        }

        @Override
        void read(Cell cell, Varints in) {
            DecimalCell decimal = (DecimalCell) cell;
            int length = decimal.isCompact() ? 0 : (int) in.read();
            if (length == 0) {
                decimal.setUnscaled(in.readSigned());
            } else {
                BigInteger digits = new BigInteger(in.array, in.skip(length), length);
                decimal.set(new BigDecimal(digits, cell.type().scale()));
            }
        }
    }

    static final class Slices extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            SliceCell slice = (SliceCell) cell;
            Varints.writeBytes(out, slice.array(), slice.offset(), slice.length());
        }

        @Override
        void read(Cell cell, Varints in) {
            int length = (int) in.read();
            ((SliceCell) cell).view(in.array, in.skip(length), length);
        }
    }

    static final class Dates extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            Varints.writeSigned(out, ((DateCell) cell).epochDay());
        }

        @Override
        void read(Cell cell, Varints in) {
            ((DateCell) cell).setEpochDay(in.readSigned());
        }
    }

    static final class Times extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            Varints.write(out, ((TimeCell) cell).nanoOfDay());
        }

        @Override
        void read(Cell cell, Varints in) {
            ((TimeCell) cell).setNanoOfDay(in.read());
        }
    }

    static final class Timestamps extends Codec {
        @Override
        void write(Cell cell, Buffer out) {
            Varints.writeSigned(out, ((TimestampCell) cell).epochSecond());
            Varints.write(out, ((TimestampCell) cell).nano());
        }

        @Override
        void read(Cell cell, Varints in) {
            ((TimestampCell) cell).set(in.readSigned(), (int) in.read());
        }
    }
}
