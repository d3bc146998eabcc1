package dev.cannery.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.FakeRun;
import dev.cannery.internal.file.MemoryFile;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.TextSource;
import dev.cannery.internal.file.WriteOptions;
import dev.cannery.internal.format.csv.CsvOutputFormat;
import dev.cannery.internal.format.json.JsonLinesOutputFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** Reads one text through a format, in chunks of any size and on any number of threads. */
record Reader(TextInputFormat format, Map<String, ?> options, Schema schema, String text) {
    /** A record's line and its values, which a bad row lacks. */
    record Outcome(long line, List<Object> values) {
        static Outcome of(long line, List<Object> values) {
            return new Outcome(line, values.contains(Oracle.BAD) ? null : values);
        }
    }

    /** What a run that stops gives. */
    static final List<Outcome> STOPPED = List.of(new Outcome(-1, null));

    /** Also checks, once, that writing a row that was read gives what writing its values gives. */
    void expect(List<Outcome> expected, Dice dice) throws Exception {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int[] sizes = dice.chunkSizes(bytes.length);
        for (int size : sizes) {
            int threads = dice.threads();
            List<Outcome> actual = read(bytes, size, threads, size == sizes[sizes.length - 1]);
            if (!actual.equals(expected)) {
                int same = Arrays.mismatch(actual.toArray(), expected.toArray());
                long line = same == 0 ? 1 : expected.get(same - 1).line();
                String near = text.lines().skip(line - 1).limit(5).collect(Collectors.joining("\n"));
                assertThat(actual.stream().skip(same).findFirst())
                        .as(
                                "%s, chunks of %d, %d threads, %s, from line %d:%n%s",
                                dice, size, threads, schema, line, near)
                        .isEqualTo(expected.stream().skip(same).findFirst());
            }
        }
    }

    /** What comes of reading the text as one chunk. */
    List<Outcome> whole() throws Exception {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return read(bytes, bytes.length + 2, 1, false);
    }

    private List<Outcome> read(byte[] bytes, int chunkSize, int threads, boolean writes) throws Exception {
        FakeRun run = new FakeRun();
        TextInputFormat.Reading<?> reading =
                format.reading(run, FakeRun.options(ReadOptions.class, "in", options), table());
        List<List<Outcome>> parts = new ArrayList<>();
        try (Source<Chunk> source = new TextSource<>(reading, List.of(new MemoryFile(bytes)), null, chunkSize)) {
            List<CompletableFuture<Void>> lanes = new ArrayList<>();
            for (int i = 1; i <= threads; i++) {
                Lane lane = new Lane(run, writes);
                Executor executor = i < threads ? task -> new Thread(task).start() : Runnable::run;
                lanes.add(CompletableFuture.runAsync(() -> lane.drain(source, parts), executor));
            }
            CompletableFuture.allOf(lanes.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof RunException) {
                return STOPPED;
            }
            throw new AssertionError(schema + " in chunks of " + chunkSize + ":\n" + text, e.getCause());
        }
        return parts.stream().flatMap(List::stream).toList();
    }

    private Table table() {
        return new Table("t", schema);
    }

    private final class Lane implements SourceOutputs, Output {
        private final Row row = new Row(schema);
        private final Row fresh = new Row(schema);
        private final Map<TextOutputFormat.Encoder, TextOutputFormat.Encoder> encoders = new HashMap<>();
        private List<Outcome> outcomes;

        Lane(FakeRun run, boolean writes) {
            WriteOptions plain = FakeRun.options(WriteOptions.class, "out", Map.of());
            for (TextOutputFormat writer : writes
                    ? List.of(new CsvOutputFormat(), new JsonLinesOutputFormat())
                    : List.<TextOutputFormat>of()) {
                encoders.put(
                        writer.writing(run, plain, Reader.this.table()).encoder(row),
                        writer.writing(new FakeRun(), plain, Reader.this.table())
                                .encoder(fresh));
            }
        }

        void drain(Source<Chunk> source, List<List<Outcome>> parts) {
            try {
                Source.Reader<Chunk> reader = source.reader(this);
                while (true) {
                    Chunk chunk;
                    synchronized (parts) {
                        chunk = reader.next();
                        outcomes = new ArrayList<>();
                        parts.add(outcomes);
                    }
                    if (chunk == null) {
                        return;
                    }
                    reader.read(chunk);
                }
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        }

        @Override
        public Output table(int index) {
            return this;
        }

        @Override
        public void reject(String origin, BadRowException cause, String rejected) {
            outcomes.add(new Outcome(Long.parseLong(origin.substring("in:".length())), null));
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public void emit() {
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < row.size(); i++) {
                values.add(Oracle.plain(row.cell(i)));
                fresh.cell(i).setValue(row.cell(i).value());
            }
            outcomes.add(new Outcome(row.envelope().position(), values));
            encoders.forEach((ofRow, ofValues) -> assertThat(encode(ofRow)).isEqualTo(encode(ofValues)));
        }

        @Override
        public void emit(List<? extends List<String>> contributors) {
            throw new AssertionError("a source has no contributors");
        }

        private static String encode(TextOutputFormat.Encoder encoder) {
            Buffer out = new Buffer(1);
            try {
                encoder.encode(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return out.toString();
        }
    }
}
