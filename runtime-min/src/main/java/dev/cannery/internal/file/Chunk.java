package dev.cannery.internal.file;

import dev.cannery.internal.value.Words;

/** A run of a file's bytes, without a byte order mark. Once cut, it holds whole records. Each thread reuses its own. */
public final class Chunk {
    /** How many bytes past {@link #end()} may be read, so that a scan can go by words. They hold anything. */
    public static final int PADDING = 64;

    /** The size of a record that is refused. */
    public static final int RECORD_LIMIT = 64 << 20;

    /** The size of a chunk in a small heap, and of one read. */
    static final int USUAL_SIZE = 256 << 10;

    /** The three bytes of a byte order mark, the first of them lowest. */
    private static final long MARK = 0xBFBBEF;

    byte[] bytes;
    int start;
    int end;
    String place = "";
    long line;

    Chunk(int capacity) {
        bytes = new byte[capacity + PADDING];
    }

    /** The index after the byte order mark at {@code from} in a chunk's bytes, or that index if there is none. */
    public static int afterMark(byte[] bytes, int from, int to) {
        return (Words.at(bytes, from) & 0xFFFFFF) == MARK && to - from >= 3 ? from + 3 : from;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** The file's path as given, for origins. */
    public String place() {
        return place;
    }

    /** The line, from 1, of the byte at {@link #start()}. */
    public long line() {
        return line;
    }

    /** Leaves out the bytes before an index, which lies on the given line. */
    public void skipTo(int index, long lineThere) {
        start = index;
        line = lineThere;
    }

    int capacity() {
        return bytes.length - PADDING;
    }
}
