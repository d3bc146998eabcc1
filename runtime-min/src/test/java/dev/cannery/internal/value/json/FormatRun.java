package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.FakeRun;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.file.TextSource;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads text through a format on one thread, and keeps what comes out. */
public final class FormatRun implements SourceOutputs, Output {
    public final List<String> lines = new ArrayList<>();
    public final FakeRun context = new FakeRun();
    public final Set<String> notes = context.notes;

    private final Table table;
    private final Row row;
    private final Map<String, Object> given = new HashMap<>();
    private Consumer<Row> listener = row -> {};

    public FormatRun(Table table) {
        this.table = table;
        row = new Row(table.schema());
    }

    /** Gives an option, by its name in {@link ReadOptions}. */
    public FormatRun with(String option, Object value) {
        given.put(option, value);
        return this;
    }

    public FormatRun onRow(Consumer<Row> newListener) {
        listener = newListener;
        return this;
    }

    public List<String> read(TextInputFormat format, String root, String text, int chunkSize) throws Exception {
        given.put("root", root);
        TextInputFormat.Reading<?> reading =
                format.reading(context, FakeRun.options(ReadOptions.class, "in", given), table);
        try (Source<Chunk> source = new TextSource<>(reading, List.of(new InMemory(text)), null, chunkSize)) {
            Source.Reader<Chunk> reader = source.reader(this);
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                reader.read(chunk);
            }
        }
        return lines;
    }

    @Override
    public Output table(int index) {
        return this;
    }

    @Override
    public void reject(String origin, BadRowException cause, String text) {
        lines.add(origin + " ! " + cause.field() + " ! " + cause.getMessage() + " ! " + text);
    }

    @Override
    public Row row() {
        return row;
    }

    @Override
    public void emit() {
        Envelope envelope = row.envelope();
        String kind = table.changes() ? envelope.kind() + (envelope.isPartial() ? "? " : " ") : "";
        lines.add(envelope.origin() + " " + kind + JsonValues.format(row, false));
        listener.accept(row);
    }

    @Override
    public void emit(List<? extends List<String>> contributors) {
        throw new AssertionError("a source has no contributors");
    }

    private record InMemory(String text) implements StoredFile {
        @Override
        public String path() {
            return "in";
        }

        @Override
        public long size() {
            return -1;
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(text.getBytes(UTF_8));
        }

        @Override
        public java.nio.channels.SeekableByteChannel openSeekable() {
            throw new AssertionError("text is read in order");
        }
    }
}
