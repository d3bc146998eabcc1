package dev.cannery.internal.file;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code file} sink: settles this run's path and its format, which does the rest. */
public final class FileSink implements Sink {
    private final Sink sink;
    private final @Nullable TextSink text;

    /** Takes the class name of the format that the build chose, or the empty string if it could not tell. */
    public FileSink(RunContext context, WriteOptions options, Table table, String formatClass) {
        String path = context.resolve(options.path());
        Format format = Formats.planned(formatClass);
        if (format == null || options.format().isEmpty()) {
            format = Formats.of(List.of(path), format);
            Formats.requireHeeded(options.given(), format.writeOptions(), format, path);
        }
        if (options.appends() && !format.canAppend()) {
            throw new RunException(
                    "cannot write " + path + ": mode: append cannot add rows to a " + format.name() + " file");
        }
        try {
            Store store = Stores.of(context, path);
            PendingFile draft = store.draft(context, path);
            Sink own = format.sink(context, options, table, draft);
            text = own instanceof TextSink textSink ? textSink : null;
            boolean part = table.incremental() && context.stateFolder().isPresent();
            boolean keeps = !draft.isDirect()
                    && (options.appends()
                            || (table.bounded() ? part && options.mode().isEmpty() : context.isResumable()));
            if (keeps && !table.bounded() && text != null) {
                text.appendTo(store.file(path), options.appends() && isFirstRun(context, path));
            }
            sink = keeps && table.bounded()
                    ? new KeepingSink(context, own, store, draft, options.appends() ? text : null, part)
                    : own;
        } catch (IOException e) {
            throw Faults.writing(path, e);
        }
    }

    /** Whether no earlier run that this one resumes has opened the path. It leaves a mark for the next. */
    private static boolean isFirstRun(RunContext context, String path) throws IOException {
        Optional<Path> mark =
                context.stateFolder().map(folder -> folder.resolve("opened-" + Integer.toHexString(path.hashCode())));
        boolean first = mark.isPresent() ? !Files.exists(mark.get()) : !context.isResumable();
        if (mark.isPresent()) {
            DurableFiles.createPrivate(mark.get());
        }
        return first;
    }

    /** The sink that encodes the rows, if the format is one of text. */
    public Optional<TextSink> text() {
        return Optional.ofNullable(text);
    }

    @Override
    public void open() throws Exception {
        sink.open();
    }

    @Override
    public Sink.Writer writer(Row row, Sink.Refusals refusals) throws Exception {
        return sink.writer(row, refusals);
    }

    @Override
    public void prepare() throws Exception {
        sink.prepare();
    }

    @Override
    public @Nullable String receipt() throws Exception {
        return sink.receipt();
    }

    /** The receipt names the file, since this run may have been given another path. */
    @Override
    public boolean recover(String receipt) {
        PreparedFile prepared = PreparedFile.ofReceipt(receipt);
        try {
            prepared.publish();
        } catch (IOException e) {
            throw Faults.writing(prepared.target().toString(), e);
        }
        return true;
    }

    @Override
    public void commit() throws Exception {
        sink.commit();
    }

    @Override
    public void abort() throws Exception {
        sink.abort();
    }

    @Override
    public Sink.Turn turn() {
        return Sink.Turn.FILE;
    }

    @Override
    public void close() throws Exception {
        sink.close();
    }
}
