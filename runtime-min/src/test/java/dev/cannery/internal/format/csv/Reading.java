package dev.cannery.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.FakeRun;
import dev.cannery.internal.file.MemoryFile;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** Reads CSV from memory on several threads, and writes each row again. */
final class Reading {
    /** A row with its values and its CSV, or a reject with its message and text. */
    record Result(long line, List<Object> values, String text) {}

    final FakeRun run = new FakeRun();
    private final Schema schema;
    private final Map<String, ?> options;

    Reading(Schema schema, Map<String, ?> options) {
        this.schema = schema;
        this.options = options;
    }

    List<Result> of(String text, int chunkSize, int threads) throws Exception {
        return of(new MemoryFile(text.getBytes(UTF_8)), chunkSize, threads);
    }

    List<Result> of(StoredFile file, int chunkSize, int threads) throws Exception {
        CsvReading reading = new CsvReading(run, FakeRun.options(ReadOptions.class, "in", options), schema, ",");
        List<List<Result>> parts = new ArrayList<>();
        try (Source<Chunk> source = new TextSource<>(reading, List.of(file), null, chunkSize)) {
            List<FutureTask<Void>> lanes = new ArrayList<>();
            for (int i = 0; i < threads; i++) {
                FutureTask<Void> lane = new FutureTask<>(() -> new Lane().drain(source, parts));
                lanes.add(lane);
                (i + 1 < threads ? (Runnable) new Thread(lane)::start : lane).run();
            }
            for (FutureTask<Void> lane : lanes) {
                lane.get();
            }
        }
        return parts.stream().flatMap(List::stream).toList();
    }

    /** A row's CSV, formatted from its values alone. */
    String format(List<Object> values) {
        Row row = new Row(schema);
        for (int i = 0; i < values.size(); i++) {
            row.cell(i).setValue(values.get(i));
        }
        return encode(encoder(row));
    }

    private CsvEncoder encoder(Row row) {
        return new CsvEncoder(row, new byte[] {','}, false, RawRecords.of(run));
    }

    private static String encode(CsvEncoder encoder) {
        Buffer out = new Buffer(1);
        encoder.encode(out);
        return out.toString();
    }

    private final class Lane implements SourceOutputs, Output {
        private final Row row = new Row(schema);
        private final CsvEncoder encoder = encoder(row);
        private List<Result> results;

        Void drain(Source<Chunk> source, List<List<Result>> parts) throws Exception {
            Source.Reader<Chunk> reader = source.reader(this);
            while (true) {
                Chunk chunk;
                synchronized (parts) {
                    chunk = reader.next();
                    results = new ArrayList<>();
                    parts.add(results);
                }
                if (chunk == null) {
                    return null;
                }
                reader.read(chunk);
            }
        }

        @Override
        public Output table(int index) {
            return this;
        }

        @Override
        public void reject(String origin, BadRowException cause, String text) {
            long line = Long.parseLong(origin.substring("in:".length()));
            results.add(new Result(line, null, cause.field() + ": " + cause.getMessage() + " <" + text + ">"));
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public void emit() {
            results.add(new Result(
                    row.envelope().position(), new ArrayList<>(row.values().values()), encode(encoder)));
        }

        @Override
        public void emit(List<? extends List<String>> contributors) {
            throw new UnsupportedOperationException();
        }
    }
}
