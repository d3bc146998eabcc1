package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.DurableFiles;
import dev.cannery.internal.file.Faults;
import dev.cannery.internal.store.pack.RowPacker;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The rows of an open transaction, on disk, from which a later run can make that transaction again. */
final class RedoLog implements RowOperation, AutoCloseable {
    private final Path file;
    private final FileOutputStream stream;
    private final DataOutputStream out;
    private final Buffer buffer = new Buffer(256);

    /** Takes the row that is now in the cells. */
    @FunctionalInterface
    interface Replay {
        void take() throws SQLException;
    }

    RedoLog(Path file) throws IOException {
        this.file = file;
        this.stream = new FileOutputStream(DurableFiles.createPrivate(file).toFile());
        this.out = new DataOutputStream(new BufferedOutputStream(stream));
    }

    /** Puts each row of a log into the cells. */
    static void replay(Path file, Row row, Replay replay) throws IOException, SQLException {
        RowPacker packer = new RowPacker(row);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int length = in.readInt(); length > 0; length = in.readInt()) {
                byte[] packed = new byte[length];
                in.readFully(packed);
                packer.unpack(packed, 0);
                replay.take();
            }
        }
    }

    /** Adds rows that the table has taken. */
    @Override
    public void apply(Pending rows, int from, int to) {
        RowPacker packer = new RowPacker(rows.row);
        try {
            for (int index = from; index < to; index++) {
                rows.load(index);
                buffer.setLength(0);
                packer.pack(buffer);
                out.writeInt(buffer.length());
                out.write(buffer.array(), 0, buffer.length());
            }
        } catch (IOException e) {
            throw Faults.writing(file.toString(), e);
        }
    }

    /** Ends the log, and returns once it is on disk. */
    void seal() throws IOException {
        out.writeInt(0);
        out.flush();
        stream.getFD().sync();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
