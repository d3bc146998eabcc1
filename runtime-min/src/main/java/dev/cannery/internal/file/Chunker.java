package dev.cannery.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.TextCell;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.RunException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads one file into chunks that end where its cutter says, carrying each one's unfinished record into the next. */
final class Chunker<C extends TextInputFormat.Cutter> implements Closeable {
    private final String path;
    private final TextInput input;
    private final C cutter;
    private final int chunkSize;

    /** The bytes that were read but not taken. They stay in the last chunk's array, past the end that its decoder sees. */
    private byte[] rest = {};

    private int restStart;
    private int restLength;
    private boolean ended;
    /** How many bytes of text lie before the rest. */
    private long passed;

    Chunker(StoredFile file, @Nullable Charset charset, C cutter, int chunkSize) {
        this.path = file.path();
        this.cutter = cutter;
        this.chunkSize = chunkSize;
        try {
            input = new TextInput(file, charset);
        } catch (IOException e) {
            throw Faults.reading(path, e);
        }
    }

    C cutter() {
        return cutter;
    }

    long taken() {
        return input.taken();
    }

    /** Whether chunks stand in the file as they are, and so have an {@link #offset}. */
    boolean hasOffsets() {
        return input.isVerbatim();
    }

    /** Where in the file the chunk that was filled last starts. */
    long offset(Chunk chunk) {
        return input.markLength() + passed - (chunk.end - chunk.start);
    }

    /** Fills a chunk with whole records, unless the file has ended. */
    boolean next(Chunk chunk) {
        int size = Math.max(chunkSize, restLength + chunkSize / 2);
        while (!ended) {
            fill(chunk, size);
            int filled = chunk.end;
            ended = filled < size;
            int cut = cut(chunk);
            rest = chunk.bytes;
            restStart = cut;
            passed += cut;
            restLength = filled - cut;
            chunk.end = cut;
            if (cut > chunk.start) {
                return true;
            }
            if (restLength >= Chunk.RECORD_LIMIT) {
                throw tooLong(chunk, "this record is too long: it reaches the limit of 64 MiB");
            }
            size = Math.max(chunkSize, Math.min(2 * restLength, Chunk.RECORD_LIMIT));
        }
        return false;
    }

    private void fill(Chunk chunk, int size) {
        if (chunk.capacity() < size) {
            try {
                chunk.bytes = new byte[size + Chunk.PADDING];
            } catch (OutOfMemoryError e) {
                throw tooLong(
                        chunk,
                        "this record is too long: past " + (restLength >> 20)
                                + " MiB it no longer fits in Java's heap (-Xmx), and the limit is 64 MiB");
            }
        }
        System.arraycopy(rest, restStart, chunk.bytes, 0, restLength);
        chunk.place = path;
        chunk.skipTo(0, cutter.line());
        try {
            chunk.end = restLength + input.read(chunk.bytes, restLength, size - restLength);
        } catch (IOException e) {
            throw Faults.reading(path, e);
        }
    }

    private int cut(Chunk chunk) {
        long firstLine = chunk.line;
        int cut;
        try {
            cut = cutter.cut(chunk, ended);
        } catch (RunException e) {
            // A header in another encoding looks like a missing column, but the encoding is what must be mended.
            int whole = chunk.end;
            while (!ended && whole > 0 && whole > chunk.end - 3 && chunk.bytes[whole - 1] < 0) {
                whole--;
            }
            while (whole > 0 && whole < chunk.end && (chunk.bytes[whole] & 0xC0) == 0x80) {
                whole--;
            }
            checkText(chunk, 0, whole, firstLine);
            throw e;
        }
        checkText(chunk, 0, chunk.start, firstLine);
        return cut;
    }

    /** Stops the run unless these bytes, which start on the given line, are UTF-8. Any thread may call it. */
    void checkText(Chunk chunk, int from, int to, long firstLine) {
        byte[] bytes = chunk.bytes;
        int fault = TextCell.indexOfMalformed(bytes, from, to);
        if (fault < 0) {
            return;
        }
        long line = firstLine;
        for (int i = from; i < fault; i++) {
            line += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n') ? 1 : 0;
        }
        String hint = input.charset().equals(UTF_8) ? ", such as encoding: windows-1252" : "";
        throw new RunException(path + ":" + line + ": these bytes are not " + input.charset()
                + "; give the file's real encoding with the option 'encoding'" + hint);
    }

    private RunException tooLong(Chunk chunk, String message) {
        String why = cutter.whyEndless();
        return new RunException(chunk.place + ":" + cutter.line() + ": " + message + (why.isEmpty() ? "" : "; " + why));
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
