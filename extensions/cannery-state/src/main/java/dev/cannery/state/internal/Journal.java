package dev.cannery.state.internal;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The parents that a nest has emitted since its state was last committed. After a crash the sinks may hold any of
 * them, and a replay in which the two tables' changes meet in another order might never take them back.
 */
final class Journal implements AutoCloseable {
    private static final int VERSION = 1;
    private static final int FRAME = 3 * Integer.BYTES;

    private final RandomAccessFile file;
    private final List<Emitted> doubts = new ArrayList<>();
    private boolean unforced;

    /** A parent's packed key, and its packed row as it was emitted. */
    record Emitted(ByteBuffer key, ByteBuffer row) {}

    Journal(Path path) throws IOException {
        file = new RandomAccessFile(DurableFiles.createPrivate(path).toFile(), "rw");
        ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(path));
        if (content.remaining() < Integer.BYTES) {
            file.writeInt(VERSION);
        } else if (content.getInt() == VERSION) {
            file.setLength(readWholeEntries(content));
            file.seek(file.length());
        } else {
            file.close();
            throw new RunException(path + " was not written by this version of Cannery; give --state an empty folder");
        }
    }

    /** Returns where they end. An entry that a crash tore was never emitted. */
    private int readWholeEntries(ByteBuffer content) {
        int end = content.position();
        while (content.remaining() >= FRAME) {
            int keyLength = content.getInt();
            int rowLength = content.getInt();
            int checksum = content.getInt();
            if (keyLength <= 0 || rowLength <= 0 || rowLength > content.remaining() - keyLength) {
                break;
            }
            byte[] key = new byte[keyLength];
            byte[] row = new byte[rowLength];
            content.get(key).get(row);
            if (checksum != checksum(key, row)) {
                break;
            }
            doubts.add(new Emitted(ByteBuffer.wrap(key), ByteBuffer.wrap(row)));
            end = content.position();
        }
        return end;
    }

    private static int checksum(byte[] key, byte[] row) {
        CRC32 sum = new CRC32();
        sum.update(key);
        sum.update(row);
        return (int) sum.getValue();
    }

    /** What an earlier run left, once. The caller must set it right in the sinks. */
    List<Emitted> takeDoubts() {
        List<Emitted> taken = List.copyOf(doubts);
        doubts.clear();
        return taken;
    }

    /** Called before the row is emitted. It is not buffered, since some sinks show a row before they commit. */
    void add(byte[] key, byte[] row) throws IOException {
        file.write(ByteBuffer.allocate(FRAME + key.length + row.length)
                .putInt(key.length)
                .putInt(row.length)
                .putInt(checksum(key, row))
                .put(key)
                .put(row)
                .array());
        unforced = true;
    }

    void force() throws IOException {
        if (unforced) {
            file.getFD().sync();
            unforced = false;
        }
    }

    /** Forgets all entries, now that state and sinks agree. */
    void settle() throws IOException {
        if (doubts.isEmpty()) {
            file.setLength(Integer.BYTES);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
