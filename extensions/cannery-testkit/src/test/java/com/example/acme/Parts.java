package com.example.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SinkPlanning;
import dev.cannery.api.run.ParallelSink;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;

/** A user's parallel sink: each writer stages a hidden file of JSON Lines, and the committer renames them. */
@AutoService(Factory.class)
public final class Parts implements SinkFactory<Parts.Options> {
    /** Lets a test hold a writer up, or fail a step: it hears "write" before each row, and "rename" after each file. */
    public static volatile Hook hook = step -> {};

    public interface Hook {
        void at(String step) throws Exception;
    }

    @Doc("Writes part files.")
    public record Options(@Shorthand @Doc("Where.") Setting folder) {}

    @Override
    public String key() {
        return "parts";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public void plan(Options options, SinkPlanning planning) {
        planning.runs(Folder.class, options.folder());
    }

    public static final class Folder extends ParallelSink {
        private final Codecs codecs;
        private final Path folder;

        public Folder(RunContext context, Setting folder) {
            this.codecs = Codecs.of(context);
            this.folder = Path.of(context.resolve(folder));
        }

        private Path staged(String name) {
            return folder.resolve("." + name);
        }

        @Override
        public Stager stager(Row row, Refusals refusals) {
            return new Stager() {
                private String name = UUID.randomUUID().toString();

                @Override
                public void write() throws Exception {
                    hook.at("write");
                    Files.writeString(
                            staged(name),
                            codecs.toJson(row) + "\n",
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND);
                }

                @Override
                public byte[] prepare() {
                    byte[] receipt = Files.exists(staged(name)) ? name.getBytes(UTF_8) : null;
                    name = UUID.randomUUID().toString();
                    return receipt;
                }

                @Override
                public void abort() throws IOException {
                    Files.deleteIfExists(staged(name));
                }
            };
        }

        @Override
        public void commit(List<byte[]> receipts) throws Exception {
            for (byte[] receipt : receipts) {
                String name = new String(receipt, UTF_8);
                if (!Files.exists(folder.resolve(name))) {
                    Files.move(staged(name), folder.resolve(name));
                    hook.at("rename");
                }
            }
        }

        @Override
        public void discard(List<byte[]> receipts) throws IOException {
            for (byte[] receipt : receipts) {
                Files.deleteIfExists(staged(new String(receipt, UTF_8)));
            }
        }
    }
}
