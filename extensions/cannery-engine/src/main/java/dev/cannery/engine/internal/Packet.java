package dev.cannery.engine.internal;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.operator.KeyedRows;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.pack.Varints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way from one task to another. Packets sort by key, then by whether their input is read first, and then by
 * their <em>order</em>, which a {@link SequenceClock} gave them.
 *
 * <p>Its bytes are a spill {@link Entry}. The entry's key is what the packet sorts by. Its value is the format's version,
 * the form, the target, the input, the lengths of the key and of the change's part of the order; and then the payload.
 */
public final class Packet implements Comparable<Packet>, KeyedRows {
    private static final int VERSION = 1;
    private static final Form[] FORMS = Form.values();

    private final byte[] bytes;
    private final int sortFrom;
    private final int sortTo;
    private final Form form;
    private final int target;
    private final int input;
    private final int keyTo;
    private final int changeLength;
    private final int payloadFrom;

    /** What a packet's payload is. */
    enum Form {
        /** Packed rows, one after another. */
        ROWS,
        /** Rows as the bytes of a text file. */
        TEXT,
        /** A task's counts and remarks. */
        METRICS
    }

    /** A segment's input, and the form in which rows go there. */
    record Address(int target, int input, boolean first, Form form) {}

    /** The packet that has these {@link #bytes()}, which it keeps. */
    public Packet(byte[] bytes) {
        this.bytes = bytes;
        Varints in = new Varints();
        in.moveTo(bytes, 0);
        int sortLength = (int) in.read();
        sortFrom = in.position();
        sortTo = sortFrom + sortLength;
        in.moveTo(bytes, sortTo);
        in.read();
        long version = in.read();
        if (version != VERSION) {
            throw new RunException(
                    "a stored packet has format " + version + ", but this version of Cannery reads format " + VERSION);
        }
        form = FORMS[(int) in.read()];
        target = (int) in.read();
        input = (int) in.read();
        keyTo = sortFrom + (int) in.read();
        changeLength = (int) in.read();
        payloadFrom = in.position();
    }

    /** Makes packets for one address. */
    static final class Wrapper {
        private final Address address;
        private final SequenceClock clock;
        private final Buffer sort = new Buffer(64);
        private final Buffer head = new Buffer(16);
        private final Buffer front = new Buffer(128);

        Wrapper(Address address, SequenceClock clock) {
            this.address = address;
            this.clock = clock;
        }

        /** Gives the next packet its key, if it has one, and its place in the order. */
        void begin(@Nullable KeyPacker key) {
            sort.setLength(0);
            if (key != null) {
                key.pack(sort);
            }
            head.setLength(0);
            head.append(VERSION);
            head.append(address.form().ordinal());
            Varints.write(head, address.target());
            Varints.write(head, address.input());
            Varints.write(head, sort.length());
            sort.append(address.first() ? 0 : 1);
            Varints.write(head, clock.stamp(sort));
        }

        Packet end(byte[] payload, int length) {
            front.setLength(0);
            Varints.write(front, sort.length());
            front.append(sort.array(), 0, sort.length());
            Varints.write(front, head.length() + (long) length);
            front.append(head.array(), 0, head.length());
            byte[] whole = Arrays.copyOf(front.array(), front.length() + length);
            System.arraycopy(payload, 0, whole, front.length(), length);
            return new Packet(whole);
        }
    }

    /** All of it, not to be changed. */
    @Override
    public byte[] bytes() {
        return bytes;
    }

    /** The index of the segment that it is for. */
    public int target() {
        return target;
    }

    /** Which of its target's inputs it is for. */
    @Override
    public int input() {
        return input;
    }

    /** Whether its input is one that must end before the others begin. */
    public boolean isReadFirst() {
        return bytes[keyTo] == 0;
    }

    /** What decides the task that gets it: its row's key if the target is keyed, and else something of its own. */
    public byte[] key() {
        return Arrays.copyOfRange(bytes, sortFrom, keyTo > sortFrom ? keyTo : sortTo);
    }

    /** The kind of its rows. Where there are changes each row has a packet of its own, and all else counts as inserted. */
    public RowKind kind() {
        return form == Form.ROWS ? RowPacker.kind(bytes, payloadFrom) : RowKind.INSERT;
    }

    /** Whether it has a task's counts and remarks, and no rows. */
    public boolean isMetrics() {
        return form == Form.METRICS;
    }

    /** Which of so many tasks its {@link #key()} falls to. */
    public int partition(int tasks) {
        int hash = KeyPacker.hash(bytes, sortFrom, keyTo > sortFrom ? keyTo : sortTo);
        return (int) ((Integer.toUnsignedLong(hash) * tasks) >>> Integer.SIZE);
    }

    @Override
    public int compareTo(Packet other) {
        return Arrays.compareUnsigned(bytes, sortFrom, sortTo, other.bytes, other.sortFrom, other.sortTo);
    }

    Form form() {
        return form;
    }

    /** Where its row's key begins. That is empty unless the target is keyed. */
    @Override
    public int keyFrom() {
        return sortFrom;
    }

    @Override
    public int keyTo() {
        return keyTo;
    }

    boolean hasKeyOf(Packet other) {
        return Arrays.equals(bytes, sortFrom, keyTo, other.bytes, other.sortFrom, other.keyTo);
    }

    /** Whether the orders of both begin with the rank of one segment. */
    boolean hasRankOf(Packet other) {
        int length = 1 + bytes[orderFrom()];
        return Arrays.equals(
                bytes, orderFrom(), orderFrom() + length, other.bytes, other.orderFrom(), other.orderFrom() + length);
    }

    /** Whether both came of one source change. */
    boolean hasChangeOf(Packet other) {
        return Arrays.equals(
                bytes,
                orderFrom(),
                orderFrom() + changeLength,
                other.bytes,
                other.orderFrom(),
                other.orderFrom() + other.changeLength);
    }

    /** Its place among the rows of its key is the byte for {@link #isReadFirst()}, and then the order. */
    @Override
    public int placeFrom() {
        return keyTo;
    }

    @Override
    public int placeTo() {
        return sortTo;
    }

    int orderFrom() {
        return keyTo + 1;
    }

    int orderTo() {
        return sortTo;
    }

    int changeLength() {
        return changeLength;
    }

    /** Where the payload begins, whatever its form. */
    @Override
    public int rowsFrom() {
        return payloadFrom;
    }

    @Override
    public int rowsTo() {
        return bytes.length;
    }
}
