package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.io.InputStream;

/** The next bytes of a stream of known length, in a padded array that decoders read in place. */
final class ByteWindow extends InputStream {
    /** The bytes from {@link #at} to {@link #end} are the next ones. */
    byte[] bytes = new byte[LittleEndian.PADDING];

    int at;
    int end;

    private InputStream source = InputStream.nullInputStream();
    private long unread;
    private int step;

    /** Starts on so many bytes of a stream, of which it fetches at least {@code least} at a time. */
    void open(InputStream in, long length, int least) {
        source = in;
        unread = length;
        step = least;
        at = 0;
        end = 0;
    }

    /** Takes so many bytes of a stream at once. */
    void load(InputStream in, int length) throws IOException {
        open(in, length, length);
        require(length);
    }

    /** Starts on so many bytes that the caller puts at the start of the array which this gives. */
    byte[] replace(int length) {
        open(source, 0, 0);
        bytes = arrayFor(length);
        end = length;
        return bytes;
    }

    long remaining() {
        return end - at + unread;
    }

    /** Sees that the array holds so many of the next bytes. */
    void require(long count) throws IOException {
        if (count > end - at) {
            fetch(count);
        }
    }

    /** As {@link #require}, but it is content with fewer at the stream's end. */
    void request(long count) throws IOException {
        require(Math.min(count, remaining()));
    }

    private void fetch(long count) throws IOException {
        if (count > remaining()) {
            throw ValueDecoder.tooFew();
        }
        int kept = end - at;
        int size = Math.toIntExact(Math.min(Math.max(count, step), remaining()));
        byte[] target = arrayFor(size);
        System.arraycopy(bytes, at, target, 0, kept);
        bytes = target;
        at = 0;
        end = kept + source.readNBytes(target, kept, size - kept);
        unread -= end - kept;
        if (end < size) {
            throw new IllegalStateException("a page is cut short");
        }
    }

    /** A new array has some room to spare, so that the next page, of about the same size, fits too. */
    private byte[] arrayFor(int size) {
        return size <= bytes.length - LittleEndian.PADDING ? bytes : new byte[size + size / 8 + LittleEndian.PADDING];
    }

    int nextInt() throws IOException {
        require(Integer.BYTES);
        at += Integer.BYTES;
        return LittleEndian.intAt(bytes, at - Integer.BYTES);
    }

    @Override
    public int read() throws IOException {
        if (remaining() == 0) {
            return -1;
        }
        require(1);
        return bytes[at++] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
        if (count == 0 || remaining() == 0) {
            return count == 0 ? 0 : -1;
        }
        require(1);
        int given = Math.min(count, end - at);
        System.arraycopy(bytes, at, into, from, given);
        at += given;
        return given;
    }
}
