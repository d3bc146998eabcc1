package dev.cannery.benchmark;

import dev.cannery.codegen.testing.FunctionTable;
import dev.cannery.codegen.testing.FunctionTable.Call;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** The time and the allocation of every call in the {@link FunctionTable}, under JMH. */
@State(Scope.Thread)
public class Functions {
    private static final int MILLISECONDS = 50;

    /** Compiled once for all, which is why JMH starts no process of its own. */
    private static List<Call> calls = List.of();

    @Param("0")
    public int call;

    private Runnable code;

    @Setup
    public void open() {
        code = calls.get(call).code();
    }

    @Benchmark
    public void row() {
        code.run();
    }

    static void print() throws Exception {
        Path folder = Settings.FOLDER.resolve("functions");
        Folders.delete(folder);
        calls = FunctionTable.compile(folder);
        Markdown.section(
                "Functions",
                "Nanoseconds and allocated bytes for one call, from its arguments' cells to its result's, by JMH: all in one JVM, and the mean of %d iterations of %d ms after a warm-up. Each call repeats one row, so every branch is predicted.",
                Settings.ROUNDS,
                MILLISECONDS);
        Markdown.table("Call", "ns", "Bytes");
        for (RunResult result : measure()) {
            String source = calls.get(Integer.parseInt(result.getParams().getParam("call")))
                    .source();
            Markdown.line(
                    "| `%s` | %.0f | %.0f |",
                    source.replace("|", "\\|"),
                    result.getPrimaryResult().getScore(),
                    result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
        }
    }

    private static Collection<RunResult> measure() throws RunnerException {
        var options = new OptionsBuilder()
                .include(Functions.class.getName())
                .param(
                        "call",
                        IntStream.range(0, calls.size())
                                .mapToObj(Integer::toString)
                                .toArray(String[]::new))
                .forks(0)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(3L * MILLISECONDS))
                .measurementIterations(Settings.ROUNDS)
                .measurementTime(TimeValue.milliseconds(MILLISECONDS))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .output(Settings.FOLDER.resolve("jmh-functions.log").toString())
                .build();
        return new Runner(options).run();
    }
}
