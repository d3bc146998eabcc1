package dev.cannery.internal.file;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file whose earlier rows must stay: one that is appended to, or one that would be overwritten with just the
 * new rows of an incremental source. It lets the format's sink publish only if there is something to add, and only
 * while the target is as the run found it.
 */
final class KeepingSink implements Sink {
    private final RunContext context;
    private final Sink sink;
    private final Store store;
    private final PendingFile draft;
    private final @Nullable TextSink appending;
    private final boolean incremental;
    private Optional<StoredFile> found = Optional.empty();
    private volatile boolean written;

    /** @param appending the sink itself if it appends, or null if it may only create the file */
    KeepingSink(
            RunContext context,
            Sink sink,
            Store store,
            PendingFile draft,
            @Nullable TextSink appending,
            boolean incremental) {
        this.context = context;
        this.sink = sink;
        this.store = store;
        this.draft = draft;
        this.appending = appending;
        this.incremental = incremental;
    }

    @Override
    public void open() throws Exception {
        try {
            draft.claim();
            found = store.file(draft.path());
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
        if (appending != null) {
            appending.appendTo(found, true);
        }
        sink.open();
    }

    @Override
    public Writer writer(Row row, Refusals refusals) throws Exception {
        Writer writer = sink.writer(row, refusals);
        return appending != null ? writer : new CreatingWriter(writer);
    }

    /** With no row, only an append makes a missing file: an empty one would stop the next run that may only create. */
    private boolean publishes() {
        return appending == null ? written : found.isEmpty() || !appending.isEmpty();
    }

    @Override
    public void prepare() throws Exception {
        if (!publishes()) {
            return;
        }
        sink.prepare();
        try {
            if (!store.file(draft.path()).map(StoredFile::size).equals(found.map(StoredFile::size))) {
                throw new IOException("another program wrote it during the run, and its rows would be lost");
            }
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    @Override
    public @Nullable String receipt() {
        try {
            return incremental && publishes()
                    ? draft.setAside(context.stateFolder().orElseThrow())
                    : null;
        } catch (IOException e) {
            throw Faults.writing(draft.path(), e);
        }
    }

    @Override
    public void commit() throws Exception {
        if (publishes()) {
            sink.commit();
        } else {
            sink.abort();
        }
    }

    @Override
    public void abort() throws Exception {
        sink.abort();
    }

    @Override
    public void close() throws Exception {
        sink.close();
    }

    private final class CreatingWriter extends ForwardingWriter {
        CreatingWriter(Writer writer) {
            super(writer);
        }

        @Override
        public void write() throws Exception {
            if (found.isPresent()) {
                throw new RunException(
                        draft.path() + " exists, and these are only the rows that are new since the last"
                                + " run; say mode: append to add them, or mode: replace to keep them alone, or write to a new file");
            }
            super.write();
            if (!written) {
                written = true;
            }
        }
    }
}
