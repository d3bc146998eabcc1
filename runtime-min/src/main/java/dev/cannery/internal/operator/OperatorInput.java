package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowKey;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entry;

/**
 * One thread's writer for an input of an operator. It packs each row into an entry, whose value is the input's number and
 * then the row, and hands the entries over in input order when it is flushed.
 */
abstract class OperatorInput implements Sink.Writer {
    /** In the place of an input's number, marks the end of a source change. */
    static final int END_OF_CHANGE = -1;

    final Buffer batch = new Buffer(1 << 10);

    final RowKey key;
    private final int input;
    private final RowPacker packer;

    /** Where the last whole entry ends. A row that runs out of heap leaves half of one behind it. */
    private int whole;

    OperatorInput(OperatorEnvironment environment, int input, Row row) {
        this(environment, input, row, environment.key(input, row));
    }

    OperatorInput(OperatorEnvironment environment, int input, Row row, RowKey key) {
        this.key = key;
        this.input = input;
        this.packer = environment.inputPacker(input, row);
    }

    static int input(Entry entry) {
        return entry.array()[entry.valueFrom()];
    }

    static int row(Entry entry) {
        return entry.valueFrom() + 1;
    }

    /** The position in the input that ends an entry's value, once it has been sorted or partitioned. */
    static long position(Entry entry) {
        int end = entry.start() + entry.length();
        return KeyPacker.word(entry.array(), end - Long.BYTES, end);
    }

    /** Appends the current row's key to the batch. */
    void key() {
        key.pack(batch);
    }

    /** Appends whatever follows the row in its entry. */
    void trailer() {}

    /** Takes the entries that fill the start of an array, which hold only during the call. */
    abstract void take(byte[] entries, int length) throws Exception;

    @Override
    public final void write() {
        int mark = Entry.beginPart(batch);
        key();
        Entry.endPart(batch, mark);
        mark = Entry.beginPart(batch, input);
        packer.pack(batch);
        trailer();
        Entry.endPart(batch, mark);
        whole = batch.length();
    }

    final void markEndOfChange() {
        Entry.endPart(batch, Entry.beginPart(batch));
        int mark = Entry.beginPart(batch);
        batch.append(END_OF_CHANGE);
        Entry.endPart(batch, mark);
        whole = batch.length();
    }

    @Override
    public final int buffered() {
        return batch.length();
    }

    @Override
    public void flush() throws Exception {
        take(batch.array(), whole);
        batch.setLength(0);
        whole = 0;
    }
}
