package dev.cannery.internal.cli;

import dev.cannery.api.Summary;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SchemaChangedException;
import dev.cannery.api.run.UsageException;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.MessageText;
import dev.cannery.internal.run.local.CompiledPipeline;
import dev.cannery.internal.run.local.Run;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The base of the generated main class: chooses a pipeline, runs it, and reports. */
public abstract class Launcher {
    private static final int SUCCESS = 0;
    private static final int FAILED_RUN = 1;
    private static final int WRONG_CALL = 2;
    private static final int NEEDS_A_BUILD = 3;

    private final List<String> names;

    protected Launcher(String... names) {
        this.names = List.of(names);
    }

    /** Makes the pipeline with this place among the names. Only the one that runs is ever loaded. */
    public abstract CompiledPipeline pipeline(int index);

    public final List<String> names() {
        return names;
    }

    /** Runs as the process's main, and ends the process. */
    protected final void launch(String[] arguments) {
        launch(null, arguments);
    }

    /** The same, on an engine or with none in this process. */
    public final void launch(@Nullable Engine engine, String[] arguments) {
        // Some drivers pass timestamps through the default zone, which moves those that it skips in spring.
        System.setProperty("user.timezone", "UTC");
        StopOnSignal stop = new StopOnSignal();
        int status = run(engine, List.of(arguments), System.getenv(), System.out, System.err);
        stop.exit(status);
    }

    /** Runs a command line, and returns its exit status. */
    public final int run(List<String> words, Map<String, String> environment, PrintStream out, PrintStream err) {
        return run(null, words, environment, out, err);
    }

    /** Runs a command line on an engine, or with none in this process, and returns its exit status. */
    public final int run(
            @Nullable Engine engine,
            List<String> words,
            Map<String, String> environment,
            PrintStream out,
            PrintStream err) {
        Arguments arguments = null;
        CompiledPipeline pipeline = null;
        try {
            boolean named = !words.isEmpty() && !words.get(0).startsWith("-");
            boolean help = words.contains("--help") || words.equals(List.of("-h"));
            if (help) {
                out.print(named || names.size() == 1 ? Help.of(choose(words, named), engine) : Help.of(all(), engine));
                return SUCCESS;
            }
            pipeline = choose(words, named);
            Invocation invocation =
                    new Invocation(words.subList(named ? 1 : 0, words.size()), pipeline.params(), engine);
            arguments = new Arguments(pipeline.params(), invocation.options.params(), environment);
            if (engine != null) {
                Optional<Summary> summary = engine.run(this, pipeline, invocation.options.params());
                if (summary.isPresent() && !invocation.quiet) {
                    err.print(SummaryText.of(pipeline.name(), summary.get()));
                }
                return SUCCESS;
            }
            Run run = new Run(pipeline.graph(), arguments, invocation.options);
            run.announceTo(err);
            run.reportTo(out);
            if (invocation.quiet) {
                run.execute();
            } else {
                err.print(SummaryText.of(pipeline.name(), executeWithProgress(run, err)));
            }
            return SUCCESS;
        } catch (UsageException e) {
            err.println("error: " + e.getMessage());
            err.println("--help shows how to call this jar.");
            return WRONG_CALL;
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            String text = "error: " + (e instanceof RunException ? e.getMessage() : e) + "\n";
            text += words.contains("--verbose") ? stackTrace(e, pipeline) : "";
            err.print(arguments == null ? text : arguments.hide(text));
            return e instanceof SchemaChangedException ? NEEDS_A_BUILD : FAILED_RUN;
        }
    }

    private static Summary executeWithProgress(Run run, PrintStream err) {
        try (ProgressLine progress = new ProgressLine(run, err)) {
            progress.start();
            return run.execute();
        }
    }

    private CompiledPipeline choose(List<String> words, boolean named) {
        if (!named && names.size() == 1) {
            return pipeline(0);
        }
        int index = named ? names.indexOf(words.get(0)) : -1;
        if (index < 0) {
            throw new UsageException(
                    (named ? "there is no pipeline " + MessageText.quote(words.get(0)) : "name a pipeline")
                            + "; this jar has " + String.join(", ", names));
        }
        return pipeline(index);
    }

    private List<CompiledPipeline> all() {
        List<CompiledPipeline> pipelines = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            pipelines.add(pipeline(i));
        }
        return pipelines;
    }

    private static String stackTrace(Throwable thrown, @Nullable CompiledPipeline pipeline) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return pipeline == null ? trace.toString() : pipeline.lineMap().annotate(trace.toString());
    }
}
