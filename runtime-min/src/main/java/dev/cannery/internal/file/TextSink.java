package dev.cannery.internal.file;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a file of a {@link TextFormat}: each thread encodes into a buffer of its own, and they flush in turn. */
public final class TextSink implements Sink {
    private static final int BUFFER = 64 << 10;

    private final TextFormat.Writing writing;
    private final PendingFile draft;
    private final boolean bounded;
    private OutputStream out = OutputStream.nullOutputStream();
    private boolean empty = true;
    private boolean foreign;
    private @Nullable EarlierRows earlier;

    /** What stands before the first row. It waits for that row, since standard output cannot be taken back. */
    private final Buffer opening = new Buffer(256);

    /** A sink whose rows are not bounded writes straight to its target, where they are seen as they come. */
    public TextSink(TextFormat.Writing writing, PendingFile draft, boolean bounded) {
        this.bounded = bounded;
        this.writing = writing;
        this.draft = draft;
    }

    /**
     * Has the rows go after those that the target holds, if it exists. Called before {@link #open}.
     *
     * @param foreign whether no run that this one resumes has written it, so that its last line cannot be a torn one
     */
    void appendTo(Optional<StoredFile> target, boolean foreign) {
        this.foreign = foreign;
        earlier = target.map(file -> new EarlierRows(file, isCompressed(draft.path())))
                .orElse(null);
    }

    @Override
    public void open() {
        writing.begin(opening);
        try {
            if (earlier != null) {
                earlier.requireHeader(opening.toString(), !foreign);
            }
            if (bounded) {
                out = isCompressed(draft.path()) ? new GZIPOutputStream(draft.open(), BUFFER) : draft.open();
            } else {
                openInPlace();
            }
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    private void openInPlace() throws IOException {
        if (isCompressed(draft.path()) || writing.separatorLength() > 0) {
            throw new IOException("its rows never end, so it can be neither compressed nor one JSON array");
        }
        PendingFile.Growing growing = draft.openInPlace(foreign);
        out = growing.out();
        if (growing.resumed()) {
            opening.setLength(0);
        }
    }

    private static boolean isCompressed(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    @Override
    public Sink.Writer writer(Row row, Sink.Refusals refusals) {
        return new RowWriter(encoder(row));
    }

    /** Makes an encoder whose bytes the sink of another process may {@link #append}. This one need not be open. */
    public TextFormat.Encoder encoder(Row row) {
        return writing.encoder(row);
    }

    /** Writes some encoded rows, and empties their buffer. */
    public void append(Buffer rows) {
        if (rows.length() == 0) {
            return;
        }
        if (empty) {
            copyEarlierRows();
            send(opening, 0);
        }
        send(rows, empty ? writing.separatorLength() : 0);
        empty = false;
    }

    /** A bounded run appends to a copy, so that the target is wholly old or wholly new. */
    private void copyEarlierRows() {
        try {
            if (bounded && earlier != null && earlier.copyTo(out)) {
                opening.setLength(0);
            }
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    /** Whether it has got no row. */
    boolean isEmpty() {
        return empty;
    }

    @Override
    public void prepare() {
        if (bounded) {
            writing.end(opening, empty);
        }
        send(opening, 0);
        try {
            if (bounded) {
                out.close();
            } else {
                out.flush();
            }
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    @Override
    public void commit() {
        try {
            if (bounded) {
                draft.publish();
            }
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    @Override
    public void abort() throws IOException {
        draft.discard();
    }

    @Override
    public Sink.Turn turn() {
        return Sink.Turn.FILE;
    }

    @Override
    public void close() throws IOException {
        draft.discard();
    }

    /** Writes a buffer from an index on, and empties it. */
    private void send(Buffer buffer, int from) {
        try {
            out.write(buffer.array(), from, buffer.length() - from);
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
        buffer.setLength(0);
    }

    private final class RowWriter implements Sink.Writer {
        private final TextFormat.Encoder encoder;
        private final Buffer buffer = new Buffer(BUFFER);

        RowWriter(TextFormat.Encoder encoder) {
            this.encoder = encoder;
        }

        @Override
        public void write() throws IOException {
            int mark = buffer.length();
            try {
                encoder.encode(buffer);
            } catch (BadRowException e) {
                buffer.setLength(mark);
                throw e;
            }
        }

        @Override
        public void endOfChange() throws IOException {
            encoder.endOfChange(buffer);
        }

        @Override
        public int buffered() {
            return buffer.length();
        }

        @Override
        public void flush() {
            append(buffer);
        }
    }
}
