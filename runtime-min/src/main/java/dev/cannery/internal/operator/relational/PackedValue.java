package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.internal.operator.StateValues;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.ValuePacker;
import java.util.Arrays;

/** Keeps the values of one cell, of any type, packed among a {@link Fold}'s {@link StateValues}. For one thread. */
public final class PackedValue {
    private final Cell cell;
    private final Cell kept;
    private final ValuePacker packer;
    private final Buffer packed = new Buffer(64);

    public PackedValue(Cell cell) {
        this.cell = cell;
        this.kept = Cell.of(cell.type());
        this.packer = new ValuePacker(cell.type());
    }

    /** Compares the cell's value with the kept one, as {@code sort} would. */
    public int compare(byte[] state, int at, StateValues values) {
        view(state, at, values, kept);
        packed.setLength(0);
        KeyPacker.pack(cell, packed);
        int middle = packed.length();
        KeyPacker.pack(kept, packed);
        return Arrays.compareUnsigned(packed.array(), 0, middle, packed.array(), middle, packed.length());
    }

    /** Keeps the cell's value, which is not null, in the place of the last. */
    public void set(byte[] state, int at, StateValues values) {
        values.set(state, at, pack());
    }

    /** Keeps it after the others. */
    public void append(byte[] state, int at, StateValues values) {
        values.append(state, at, pack());
    }

    private Buffer pack() {
        packed.setLength(0);
        packer.pack(cell, packed);
        return packed;
    }

    /** Lends the value that was set to a cell, if there is one. */
    public void view(byte[] state, int at, StateValues values, Cell into) {
        if (StateValues.count(state, at) > 0) {
            packer.unpack(values.array(state, at), StateValues.offset(state, at), into);
        }
    }

    /** Lends the values that were appended to an array. */
    public void viewAll(byte[] state, int at, StateValues values, ArrayCell into) {
        into.setEmpty();
        for (int from = StateValues.offset(state, at); into.size() < StateValues.count(state, at); ) {
            from = packer.unpack(values.array(state, at), from, into.add());
        }
    }
}
