package dev.cannery.engine.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SinkPlanning;
import dev.cannery.api.run.ParallelSink;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's parallel sink, whose receipts are the rows themselves. The committer sorts them into one file. */
public final class SortedLines implements SinkFactory<SortedLines.Options> {
    @Doc("Writes rows as sorted lines of JSON.")
    public record Options(@Shorthand @Doc("The file.") Setting path) {}

    @Override
    public String key() {
        return "sorted_lines";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public void plan(Options options, SinkPlanning planning) {
        planning.runs(Merger.class, options.path());
    }

    public static final class Merger extends ParallelSink {
        private final Codecs codecs;
        private final Path path;

        public Merger(RunContext context, Setting path) {
            this.codecs = Codecs.of(context);
            this.path = Path.of(context.resolve(path));
        }

        @Override
        public Stager stager(Row row, Refusals refusals) {
            Buffer lines = new Buffer(256);
            return new Stager() {
                @Override
                public void write() {
                    lines.append(codecs.toJson(row) + "\n");
                }

                @Override
                public byte[] prepare() {
                    return lines.take();
                }
            };
        }

        @Override
        public void commit(List<byte[]> receipts) throws IOException {
            Files.write(
                    path,
                    receipts.stream()
                            .flatMap(lines -> new String(lines, UTF_8).lines())
                            .sorted()
                            .toList());
        }
    }
}
