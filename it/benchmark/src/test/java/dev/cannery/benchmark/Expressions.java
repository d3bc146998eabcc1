package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Statistics;

/** Compiled CEL against cel-java, and compiled JavaScript against GraalJS, under JMH. */
@State(Scope.Thread)
public class Expressions {
    /** GraalJS's interpreter is much code, and takes the longest to reach its speed. */
    private static final int SCRIPT_WARM_UP_SECONDS = 8;

    private static final int WARM_UP_SECONDS = 2;

    @Param
    public Formula formula;

    @Param
    public Side side;

    private Evaluator evaluator;

    @Setup
    public void open() throws Exception {
        evaluator = side.evaluator(formula);
    }

    @Benchmark
    @OperationsPerInvocation(Sample.ROWS)
    public void rows(Blackhole results) throws Exception {
        evaluator.run(results);
    }

    @TearDown
    public void close() throws Exception {
        evaluator.close();
    }

    static void print() throws Exception {
        Stages.build();
        Markdown.section(
                "Expressions and scripts",
                "Millions of rows a second on one thread, by JMH: a new JVM for each figure, and the mean of %d iterations of 0.3 s after a warm-up. All sides get the same %,d rows, in memory and in their own form, and their results are checked equal. Cannery's time includes putting six columns into its cells. cel-java has its planner runtime and typed variables. GraalJS loops over its own objects, and on a stock JDK only interprets. A figure has a ~ if its iterations differ by more than a quarter.",
                Settings.ROUNDS,
                Sample.ROWS);
        Markdown.table("CEL", "Compiled", "cel-java", "Speed");
        printRows(false);
        Markdown.table("JavaScript", "Compiled", "GraalJS alone", "Speed", "With `compile: false`");
        printRows(true);
    }

    private static void printRows(boolean scripts) throws Exception {
        for (Formula formula : Formula.values()) {
            if (formula.isScript == scripts) {
                requireEqual(formula);
                Statistics compiled = millions(formula, Side.COMPILED);
                Statistics peer = millions(formula, Side.PEER);
                Markdown.line(
                        "| %s | %s | %s | %.1fx |%s",
                        formula.description,
                        figure(compiled),
                        figure(peer),
                        compiled.getMean() / peer.getMean(),
                        scripts ? " " + figure(millions(formula, Side.ENGINE)) + " |" : "");
            }
        }
    }

    private static void requireEqual(Formula formula) throws Exception {
        List<List<Object>> results = new ArrayList<>();
        for (Side side : Side.of(formula)) {
            try (Evaluator evaluator = side.evaluator(formula)) {
                results.add(evaluator.results());
            }
        }
        assertThat(results.get(0)).hasSize(Sample.ROWS);
        assertThat(results).as("each side's results for %s", formula).containsOnly(results.get(0));
    }

    private static String figure(Statistics speed) {
        return String.format(Locale.ROOT, "%s%.3g", speed.getMax() > 1.25 * speed.getMin() ? "~" : "", speed.getMean());
    }

    private static Statistics millions(Formula formula, Side side) throws RunnerException {
        boolean interprets = formula.isScript && side != Side.COMPILED;
        var options = new OptionsBuilder()
                .include(Expressions.class.getName())
                .param("formula", formula.name())
                .param("side", side.name())
                .forks(1)
                .warmupIterations(interprets ? SCRIPT_WARM_UP_SECONDS : WARM_UP_SECONDS)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(Settings.ROUNDS)
                .measurementTime(TimeValue.milliseconds(300))
                .timeUnit(TimeUnit.MICROSECONDS)
                .shouldFailOnError(true)
                .output(Settings.FOLDER
                        .resolve("jmh-" + formula + "-" + side + ".log")
                        .toString())
                .build();
        return new Runner(options).runSingle().getPrimaryResult().getStatistics();
    }
}
