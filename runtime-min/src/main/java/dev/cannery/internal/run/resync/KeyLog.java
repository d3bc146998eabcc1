package dev.cannery.internal.run.resync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.store.pack.ColumnView;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Spill;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The keys that have been written to a target which cannot be read back, such as a topic, so that a resync can still
 * delete those that no longer come. It errs on the side of too many: a key is logged before its row is written, and its
 * delete only after that has been committed.
 *
 * <p>The file has a line with its format and the key's columns, and then packed keys, each after its length.
 */
final class KeyLog implements Sink.Contents, AutoCloseable {
    private static final String FORMAT = "cannery keys 1 ";
    private static final long LEAST_COMPACTED = 64 << 20;

    private final Path file;
    private final Spill spill;
    private final Schema schema;
    private final byte[] header;
    private final Buffer written = new Buffer(1 << 12);

    /** By key, the packed deletes since the last commit that no later row has undone. */
    private final Map<ByteBuffer, byte[]> deleted = new HashMap<>();

    private FileChannel channel;
    private long compactAt;

    /** Opens a log, or begins one if the file is empty or was written for another key. */
    KeyLog(Path file, Spill spill, Schema table, List<String> key) throws IOException {
        this.file = file;
        this.spill = spill;
        this.schema = TableComparison.project(table, key);
        this.header = (FORMAT + layout() + "\n").getBytes(UTF_8);
        this.channel = FileChannel.open(DurableFiles.createPrivate(file), StandardOpenOption.WRITE);
        long end = scan(packed -> {});
        channel.truncate(end).position(end);
        if (end == 0) {
            channel.write(ByteBuffer.wrap(header));
        }
        compactAt = Math.max(LEAST_COMPACTED, end + end / 2);
    }

    /** What the packed keys depend on. A wider integer or a longer text packs alike. */
    String layout() {
        return schema.columns().stream()
                .map(column -> column.name() + " "
                        + (column.type().kind() == Kind.INTEGER || column.type().kind() == Kind.STRING
                                ? column.type().kind()
                                : column.type()))
                .collect(Collectors.joining(", "));
    }

    /** Visits the entries, and returns where the last whole one ends. */
    private long scan(Consumer<byte[]> each) throws IOException {
        long size = Files.size(file);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            long end = Arrays.equals(in.readNBytes(header.length), header) ? header.length : 0;
            while (end > 0 && end + Integer.BYTES < size) {
                int length = in.readInt();
                if (length <= 0 || end + Integer.BYTES + length > size) {
                    break;
                }
                each.accept(in.readNBytes(length));
                end += Integer.BYTES + length;
            }
            return end;
        }
    }

    /** Gives what logs the row that is in these cells. */
    Runnable logger(Row from) {
        Row row = new Row(schema);
        ColumnView view = new ColumnView(from, row);
        RowPacker packer = new RowPacker(row);
        KeyPacker keyPacker = new KeyPacker(row, schema.names());
        Buffer scratch = new Buffer(64);
        return () -> {
            view.refresh();
            boolean isOld = from.envelope().kind().isOld();
            row.envelope().setKind(isOld ? RowKind.DELETE : RowKind.INSERT);
            keyPacker.pack(scratch);
            ByteBuffer key = ByteBuffer.wrap(scratch.take());
            packer.pack(scratch);
            log(key, scratch.take(), isOld);
        };
    }

    private synchronized void log(ByteBuffer key, byte[] packed, boolean isOld) {
        if (isOld) {
            deleted.put(key, packed);
        } else {
            deleted.remove(key);
            append(packed);
        }
    }

    private void append(byte[] packed) {
        written.appendBigEndian(packed.length, Integer.BYTES);
        written.append(packed);
    }

    /** Called before the target gets the rows. */
    synchronized void flush() throws IOException {
        for (ByteBuffer bytes = ByteBuffer.wrap(written.array(), 0, written.length()); bytes.hasRemaining(); ) {
            channel.write(bytes);
        }
        written.setLength(0);
    }

    /** Called before the target commits. */
    void force() throws IOException {
        channel.force(false);
    }

    /** Called after the target has committed. */
    synchronized void committed() throws Exception {
        deleted.values().forEach(this::append);
        deleted.clear();
        flush();
        if (channel.position() > compactAt) {
            compact();
        }
    }

    private void compact() throws Exception {
        Path next = DurableFiles.createPrivate(file.resolveSibling(file.getFileName() + ".next"));
        channel.close();
        channel = FileChannel.open(next, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        written.append(header);
        Row row = new Row(schema);
        Runnable logger = logger(row);
        read(row, () -> {
            logger.run();
            if (written.length() > 1 << 16) {
                try {
                    flush();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        flush();
        force();
        DurableFiles.rename(next, file);
        compactAt = Math.max(LEAST_COMPACTED, 2 * channel.position());
    }

    @Override
    public List<String> key() {
        return schema.names();
    }

    @Override
    public List<String> steadyColumns() {
        return key();
    }

    @Override
    public void read(Row row, Runnable each) throws Exception {
        TableComparison latest = new TableComparison(spill, schema, key(), key());
        Row logged = new Row(schema);
        RowPacker packer = new RowPacker(logged);
        TableComparison.Changes changes = latest.changes(logged);
        Consumer<byte[]> take = packed -> {
            packer.unpack(packed, 0);
            changes.add();
            changes.flush();
        };
        scan(take);
        deleted.values().forEach(take);
        latest.visit((present, unused) -> {
            row.copyFrom(requireNonNull(present));
            each.run();
        });
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
