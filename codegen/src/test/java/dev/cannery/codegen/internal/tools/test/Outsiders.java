package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SimpleSource;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.api.run.Transform;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plugins that stand for a server's stream and for a model. Their runtimes fail if anything constructs them. */
public final class Outsiders {
    private Outsiders() {}

    public record NoOptions() {}

    /** A loader that lists them as services. */
    static URLClassLoader loader(Path folder) throws IOException {
        Files.write(
                Files.createDirectories(folder.resolve("META-INF/services")).resolve(Factory.class.getName()),
                List.of(Feed.class.getName(), Oracle.class.getName()));
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Outsiders.class.getClassLoader());
    }

    public static final class Feed implements SourceFactory<NoOptions> {
        @Override
        public String key() {
            return "feed";
        }

        @Override
        public Class<NoOptions> options() {
            return NoOptions.class;
        }

        @Override
        public void plan(NoOptions options, SourcePlanning planning) {
            planning.table(planning.declared().orElseThrow().withChanges(true).withBounded(false));
            planning.runs(Unreachable.class);
        }
    }

    public static final class Oracle implements TransformFactory<NoOptions> {
        @Override
        public String key() {
            return "oracle";
        }

        @Override
        public Class<NoOptions> options() {
            return NoOptions.class;
        }

        @Override
        public Lineage lineage() {
            return Lineage.ROW_PRESERVING;
        }

        @Override
        public Shape shape() {
            return Shape.ASYNC;
        }

        @Override
        public boolean deterministic() {
            return false;
        }

        @Override
        public void plan(NoOptions options, TransformPlanning planning) {
            planning.output().set("mood", Type.STRING);
            planning.runs(Unreachable.class);
        }
    }

    public static final class Unreachable extends SimpleSource implements Transform {
        public Unreachable(RunContext context) {
            throw new RunException("the server was called");
        }

        @Override
        protected void read(SourceOutputs outputs) {}

        @Override
        public void open() {}

        @Override
        public void process(Row input) {}

        @Override
        public void close() {}
    }
}
