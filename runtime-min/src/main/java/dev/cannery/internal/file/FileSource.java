package dev.cannery.internal.file;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.Divisible;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code file} source: finds this run's files and their format, which does the rest. */
public final class FileSource implements Source<Object>, Divisible {
    private final RunContext context;
    private final ReadOptions options;
    private final Table table;
    private final String formatClass;
    private volatile @Nullable Source<Object> source;

    /** Takes the class name of the format that the build chose, or the empty string if it could not tell. */
    public FileSource(RunContext context, ReadOptions options, Table table, String formatClass) {
        this.context = context;
        this.options = options;
        this.table = table;
        this.formatClass = formatClass;
    }

    @Override
    public void open() throws Exception {
        List<StoredFile> files = find();
        open(format(files).source(context, options, table, files));
    }

    @Override
    public List<byte[]> divide(int workers) {
        List<StoredFile> files = find();
        return new FileShares(context, options, table).divide(format(files), files, workers);
    }

    @Override
    public void open(byte[] share) throws Exception {
        open(new FileShares(context, options, table).source(share));
    }

    @SuppressWarnings("unchecked") // Parts only travel from one of a reader's methods to the other.
    private void open(Source<?> made) throws Exception {
        source = (Source<Object>) made;
        made.open();
    }

    private List<StoredFile> find() {
        String path = context.resolve(options.path());
        try {
            List<StoredFile> files = Stores.of(context, path).find(context, path);
            for (StoredFile file : files) {
                if (file.size() == 0) {
                    context.note(file.path() + " is empty");
                }
            }
            return files;
        } catch (IOException e) {
            throw Faults.reading(path, e);
        }
    }

    private Format format(List<StoredFile> files) {
        Format format = Formats.planned(formatClass);
        if (format == null || options.format().isEmpty()) {
            List<String> paths = new ArrayList<>();
            for (StoredFile file : files) {
                paths.add(file.path());
            }
            format = Formats.of(paths, format);
            Formats.requireHeeded(options.given(), format.readOptions(), format, context.resolve(options.path()));
        }
        return format;
    }

    @Override
    public Source.Reader<Object> reader(SourceOutputs outputs) throws Exception {
        return Objects.requireNonNull(source).reader(outputs);
    }

    @Override
    public double progress() {
        Source<Object> opened = source;
        return opened == null ? Double.NaN : opened.progress();
    }

    @Override
    public void close() throws Exception {
        Source<Object> opened = source;
        if (opened != null) {
            opened.close();
        }
    }
}
