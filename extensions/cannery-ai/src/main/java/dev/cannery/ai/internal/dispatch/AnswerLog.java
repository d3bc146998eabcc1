package dev.cannery.ai.internal.dispatch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Answers in a file that only grows, with an index in memory. After a line with the format's version come records: the
 * answer's length, the input's digest, the answer, and a CRC-32C of those three. A record that a kill cut short fails
 * its check, and is cut off when the file is next opened.
 *
 * <p>It is not a channel, which an interrupt of any one thread would close for all.
 */
final class AnswerLog implements Closeable {
    private static final byte[] HEADER = "cannery answers 1\n".getBytes(US_ASCII);
    private static final int BEFORE = Integer.BYTES + Digest.BYTES;
    private static final int AFTER = Integer.BYTES;

    private final Path path;
    private final boolean durable;
    private final RandomAccessFile file;
    private final Map<Digest, Long> positions = new HashMap<>();
    private long end = HEADER.length;

    private AnswerLog(Path path, boolean durable) throws IOException {
        this.path = path;
        this.durable = durable;
        this.file = new RandomAccessFile(path.toFile(), "rw");
        try {
            lock();
            load();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** The log at this path, with the answers of earlier runs. */
    static AnswerLog open(Path path) throws IOException {
        return new AnswerLog(DurableFiles.createPrivate(path), true);
    }

    /** A log that is deleted when it is closed. */
    static AnswerLog temporary() throws IOException {
        return new AnswerLog(Files.createTempFile("cannery-", ".answers"), false);
    }

    boolean isDurable() {
        return durable;
    }

    private void lock() throws IOException {
        try {
            if (file.getChannel().tryLock() == null) {
                throw new OverlappingFileLockException();
            }
        } catch (OverlappingFileLockException e) {
            throw new RunException("another run is using " + path + "; give each run a --state of its own", e);
        }
    }

    private void load() throws IOException {
        long size = file.length();
        byte[] header = new byte[(int) Math.min(size, HEADER.length)];
        file.readFully(header);
        if (!Arrays.equals(header, Arrays.copyOf(HEADER, header.length))) {
            throw new RunException(path + " is not in a format that this version of Cannery reads;"
                    + " use the version that wrote it, or delete it to ask the model again");
        }
        file.write(HEADER, header.length, HEADER.length - header.length);
        for (byte[] record = record(end, size); record != null; record = record(end, size)) {
            index(Digest.read(ByteBuffer.wrap(record, Integer.BYTES, Digest.BYTES)), record);
        }
        file.setLength(end);
    }

    private void index(Digest input, byte[] record) {
        positions.put(input, end);
        end += record.length;
    }

    /** The record at a position, if a whole and sound one lies between there and the limit. */
    private byte @Nullable [] record(long position, long limit) throws IOException {
        long room = Math.min(limit - position, Integer.MAX_VALUE) - BEFORE - AFTER;
        if (room < 0) {
            return null;
        }
        file.seek(position);
        int length = file.readInt();
        if (length < 0 || length > room) {
            return null;
        }
        byte[] record = new byte[BEFORE + length + AFTER];
        file.seek(position);
        file.readFully(record);
        return ByteBuffer.wrap(record).getInt(BEFORE + length) == checksum(record) ? record : null;
    }

    private static int checksum(byte[] record) {
        CRC32C checksum = new CRC32C();
        checksum.update(record, 0, record.length - AFTER);
        return (int) checksum.getValue();
    }

    byte @Nullable [] find(Digest input) throws IOException {
        Long position = positions.get(input);
        byte[] record = position == null ? null : record(position, end);
        return record == null ? null : Arrays.copyOfRange(record, BEFORE, record.length - AFTER);
    }

    /** Hands the answer to the operating system, so that it outlives this process. */
    void add(Digest input, byte[] answer) throws IOException {
        byte[] record = new byte[BEFORE + answer.length + AFTER];
        ByteBuffer out =
                input.write(ByteBuffer.wrap(record).putInt(answer.length)).put(answer);
        out.putInt(checksum(record));
        file.seek(end);
        file.write(record);
        index(input, record);
    }

    @Override
    public void close() throws IOException {
        file.close();
        if (!durable) {
            Files.delete(path);
        }
    }
}
