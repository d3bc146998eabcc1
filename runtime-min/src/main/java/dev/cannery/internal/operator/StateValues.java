package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.SliceCell;
import dev.cannery.internal.store.hash.Arena;
import dev.cannery.internal.store.hash.MemoryAccount;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.value.Words;
import java.util.Arrays;

/**
 * The parts of a {@link Fold}'s states that have no fixed size: texts, packed values, and lists of them. A state has a
 * <em>reference</em> for each, which the methods here take as its array and its index there. One of zeros means no value.
 */
public final class StateValues {
    /** The size of a reference: an address, a length, a capacity, and a count of what was set or appended. */
    public static final int REFERENCE = 4 * Integer.BYTES;

    private static final int MOST_LENGTH = Integer.MAX_VALUE - 64;

    private final Arena arena;
    private int longestList;

    StateValues(MemoryAccount memory) {
        arena = new Arena(memory);
    }

    /** How many items a list has; for a single value, 1 or 0. */
    public static int count(byte[] state, int at) {
        return (int) (Words.at(state, at + Long.BYTES) >>> Integer.SIZE);
    }

    public static int length(byte[] state, int at) {
        return (int) (Words.at(state, at) >>> Integer.SIZE);
    }

    public static int offset(byte[] state, int at) {
        return Arena.offset((int) Words.at(state, at));
    }

    public byte[] array(byte[] state, int at) {
        return arena.page((int) Words.at(state, at));
    }

    /** Compares a cell's bytes with the value. For text, that is the order of code points. */
    public int compare(SliceCell cell, byte[] state, int at) {
        int from = offset(state, at);
        int to = from + length(state, at);
        return Arrays.compareUnsigned(
                cell.array(), cell.offset(), cell.offset() + cell.length(), array(state, at), from, to);
    }

    /** Lends the value to a cell, if there is one. */
    public void view(byte[] state, int at, SliceCell into) {
        if (count(state, at) > 0) {
            into.view(array(state, at), offset(state, at), length(state, at));
        }
    }

    public void set(byte[] state, int at, SliceCell value) {
        write(state, at, 0, value.array(), value.offset(), value.length(), 1);
    }

    public void set(byte[] state, int at, Buffer value) {
        write(state, at, 0, value.array(), 0, value.length(), 1);
    }

    public void append(byte[] state, int at, Buffer item) {
        write(state, at, length(state, at), item.array(), 0, item.length(), count(state, at) + 1);
    }

    /** Keeps the first bytes of a value, and writes others after them. A value that must move gets twice its room. */
    private void write(byte[] state, int at, int kept, byte[] bytes, int from, int length, int count) {
        int address = (int) Words.at(state, at);
        int capacity = (int) Words.at(state, at + Long.BYTES);
        if (length > MOST_LENGTH - kept) {
            throw new OutOfMemoryError("a value has outgrown an array");
        } else if (kept + length > capacity || capacity == 0) {
            int room = Math.max(Math.max(1, kept + length), (int) Math.min(MOST_LENGTH, 2L * capacity));
            int moved = arena.allocate(room);
            if (capacity > 0) {
                System.arraycopy(
                        arena.page(address), Arena.offset(address), arena.page(moved), Arena.offset(moved), kept);
                arena.free(address, capacity);
            }
            capacity = room;
            address = moved;
        }
        System.arraycopy(bytes, from, arena.page(address), Arena.offset(address) + kept, length);
        Words.set(state, at, (long) (kept + length) << Integer.SIZE | Integer.toUnsignedLong(address));
        Words.set(state, at + Long.BYTES, (long) count << Integer.SIZE | capacity);
        longestList = Math.max(longestList, count);
    }

    /** The greatest {@link #count} so far. */
    int longestList() {
        return longestList;
    }

    /** Appends a value in a form that needs no arena. */
    void save(byte[] state, int at, Buffer out) {
        Varints.write(out, count(state, at));
        if (count(state, at) > 0) {
            Varints.write(out, length(state, at));
            out.append(array(state, at), offset(state, at), length(state, at));
        }
    }

    /** Reads what was {@linkplain #save saved} from these bytes, at the reader's position. */
    void restore(byte[] state, int at, byte[] saved, Varints in) {
        int count = (int) in.read();
        if (count > 0) {
            int length = (int) in.read();
            write(state, at, 0, saved, in.position(), length, count);
            in.moveTo(saved, in.position() + length);
        }
    }

    /** Forgets all values, to take those of another key. */
    void rewind() {
        arena.rewind();
    }

    void release() {
        arena.clear();
    }
}
