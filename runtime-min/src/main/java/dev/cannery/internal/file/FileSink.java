package dev.cannery.internal.file;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The {@code file} sink: settles this run's path and its format, which does the rest. */
public final class FileSink implements Sink {
    private final Sink sink;

    /** Takes the class name of the format that the build chose, or the empty string if it could not tell. */
    public FileSink(RunContext context, WriteOptions options, Table table, String formatClass) {
        String path = context.resolve(options.path());
        Format format = Formats.planned(formatClass);
        if (format == null || options.format().isEmpty()) {
            format = Formats.of(List.of(path), format);
            Formats.requireHeeded(options.given(), format.writeOptions(), format, path);
        }
        try {
            sink = format.sink(context, options, table, Stores.of(context, path).draft(context, path));
        } catch (IOException e) {
            throw Faults.writing(path, e);
        }
    }

    /** The sink that does the work, if the format is one of text. */
    public Optional<TextSink> text() {
        return sink instanceof TextSink text ? Optional.of(text) : Optional.empty();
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
