package dev.cannery.codegen.internal.tools.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a pipeline running on a jar that was built for its sources' present schemas. */
public final class SchemaFollower {
    /** The exit status with which a jar asks for a new build. */
    public static final int NEEDS_A_BUILD = 3;

    /** A running jar. */
    public interface Run {
        /** The exit status, if it ends within this time. */
        OptionalInt await(Duration time) throws InterruptedException;

        /** Lets it commit and end, if it has not ended. */
        void stop() throws IOException;
    }

    /** The project whose pipeline is followed. */
    public interface Project {
        BuildInputs look() throws IOException;

        /** Builds the jar, or shows why it cannot. */
        boolean build() throws IOException, InterruptedException;

        /** Starts the jar that was built last. */
        Run start(boolean first) throws IOException, InterruptedException;
    }

    private final Project project;
    private final Duration interval;
    private final Consumer<String> log;

    /** The inputs of the running jar. They are read before its build, so a change during the build brings another. */
    private BuildInputs built;

    /** The inputs of the last rebuild. Another from the same would only fail again, or give a jar that stops again. */
    private @Nullable BuildInputs tried;

    private @Nullable Run run;

    /** Takes a project whose jar has just been built from these inputs. */
    public SchemaFollower(Project project, BuildInputs built, Duration interval, Consumer<String> log) {
        this.project = project;
        this.built = built;
        this.interval = interval;
        this.log = log;
    }

    /** Runs until a jar ends for another reason than a schema, and gives its exit status. */
    public int follow() throws IOException, InterruptedException {
        run = project.start(true);
        while (true) {
            OptionalInt end = await(interval);
            if (end.isEmpty() && rebuild()) {
                // A bounded run that has finished meanwhile must not deliver its rows again.
                end = await(Duration.ZERO);
                if (end.orElse(NEEDS_A_BUILD) != 0) {
                    restart();
                    continue;
                }
            }
            if (end.isPresent()) {
                return end.getAsInt();
            }
        }
    }

    /** The status of a run that has ended for good. One that asks for a build is only forgotten. */
    private OptionalInt await(Duration time) throws IOException, InterruptedException {
        if (run == null) {
            Thread.sleep(time.toMillis());
            return OptionalInt.empty();
        }
        OptionalInt status = run.await(time);
        if (status.equals(OptionalInt.of(NEEDS_A_BUILD))) {
            run.stop();
            run = null;
            log.accept("The jar has stopped, and needs a new build. It starts again as soon as one can help");
            return OptionalInt.empty();
        }
        return status;
    }

    /** Builds if that is needed and may help, and says whether there is a new jar. */
    private boolean rebuild() throws IOException, InterruptedException {
        BuildInputs now;
        try {
            now = project.look();
        } catch (IOException e) {
            return false; // An editor may be saving a file, which is no reason to stop the run.
        }
        if (run != null && now.schemas().equals(built.schemas())) {
            tried = built.equals(tried) ? tried : null; // A change that was undone is news if it comes again.
            return false;
        } else if (now.equals(tried)) {
            return false;
        }
        tried = now;
        log.accept(
                now.schemas().equals(built.schemas())
                        ? "Building again"
                        : "A source's schema has changed; building again");
        if (!project.build()) {
            log.accept("The build has failed" + (run == null ? "" : ", so the old jar goes on")
                    + ". It is tried again when a schema or a pipeline's file changes");
            return false;
        }
        built = now;
        return true;
    }

    private void restart() throws IOException, InterruptedException {
        if (run != null) {
            run.stop();
        }
        log.accept("Starting the new jar");
        run = project.start(false);
    }
}
