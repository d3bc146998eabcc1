package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.BadRowException;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.NoVocabulary;
import dev.cannery.codegen.internal.read.PipelineParser;
import dev.cannery.codegen.internal.read.TestOptions;
import dev.cannery.codegen.internal.read.options.Binder;
import dev.cannery.codegen.internal.read.options.OptionPositions;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.read.yaml.YamlParser;
import dev.cannery.codegen.internal.tools.trial.Reach;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import dev.cannery.internal.graph.Param;
import dev.cannery.internal.run.Arguments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a planned pipeline's {@code tests}, and checks every name and value in them against the plan. */
public final class TestReader {
    private static final String GIVEN = "given";
    private static final String EXPECT = "expect";

    private final Plan plan;
    private final BuildEnvironment environment;
    private final ClassLoader plugins;
    private final Problems problems;
    private final Set<String> names = new HashSet<>();
    private Problems rowProblems;

    public TestReader(Plan plan, BuildEnvironment environment, ClassLoader plugins, Problems problems) {
        this.plan = plan;
        this.environment = environment;
        this.plugins = plugins;
        this.problems = problems;
        this.rowProblems = problems;
    }

    /** Checks the tests of all plans. Their problems join the others, but no plan is lost to them. */
    public static Compilation check(Compilation compilation, BuildEnvironment environment, ClassLoader plugins) {
        compilation.plans().forEach(plan -> new TestReader(plan, environment, plugins, compilation.problems()).read());
        return compilation;
    }

    /** Whether a file may have tests, which is far quicker to tell than to plan it. */
    public static boolean mayHaveTests(SourceFile file) {
        return file.text().contains(PipelineParser.TESTS)
                && YamlParser.parse(file, new Problems())
                        .map(root -> root instanceof Yaml.Mapping keys
                                && keys.entry(PipelineParser.TESTS).isPresent())
                        .orElse(true);
    }

    /** Lets expected rows be out of date, since they are about to be recorded anew. */
    public TestReader forRecording() {
        rowProblems = new Problems();
        return this;
    }

    /** The tests. After errors they are incomplete, and must not be run. */
    public List<PipelineTest> read() {
        Yaml section = plan.spec()
                .root()
                .entry(PipelineParser.TESTS)
                .map(Yaml.Entry::value)
                .orElse(null);
        if (section == null || RowSets.isBlank(section)) {
            return List.of();
        }
        if (!(section instanceof Yaml.Sequence list)) {
            problems.error(
                    section.position(),
                    "tests cannot be " + section.describe(),
                    "it takes a list: start each test with '- '");
            return List.of();
        }
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(plugins); // For the formats that extensions add.
        try {
            return IntStream.range(0, list.items().size())
                    .mapToObj(index -> test(index, list.items().get(index)))
                    .flatMap(Optional::stream)
                    .toList();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Optional<PipelineTest> test(int index, Yaml written) {
        OptionPositions places = new OptionPositions(written.position());
        Yaml plain = written instanceof Yaml.Mapping keys
                ? keys.only(key -> !key.equals(GIVEN) && !key.equals(EXPECT))
                : written;
        return new Binder(problems, places, new NoVocabulary())
                .bind(TestOptions.class, plain, "this test")
                .map(options -> test(index, (Yaml.Mapping) written, options, places));
    }

    private PipelineTest test(int index, Yaml.Mapping written, TestOptions test, OptionPositions places) {
        Position position = places.of(test.name());
        if (!names.add(test.name())) {
            problems.error(position, "two tests are named '" + test.name() + "'", "give this one another name");
        }
        int mark = problems.mark();
        TrialOptions options = TrialOptions.sealed().environment(test.env());
        test.params().forEach((name, value) -> param(name, value, places, options));
        RowSets sets = new RowSets(plan, environment, plugins, options, problems);
        entries(written, GIVEN).forEach(new Givens(plan, options, sets, problems)::read);

        // After a mistake in given, that a source has no rows is no news.
        Reach reach = new Reach(plan, problems.mark() == mark ? options : new TrialOptions().callModels(true));
        Expectations reader = new Expectations(
                plan, sets, reach, problems, rowProblems, List.of(PipelineParser.TESTS, index, EXPECT));
        List<Expectation> expectations = new ArrayList<>();
        List<Yaml.Entry> expected = entries(written, EXPECT);
        expected.forEach(entry -> expectations.addAll(reader.read(entry)));
        if (test.fails().isPresent() && !expected.isEmpty()) {
            problems.error(
                    places.of(test.fails()), "a run that fails has no rows to expect", "keep either fails or expect");
        } else if (test.fails().isEmpty() && expected.isEmpty()) {
            expectations.addAll(reader.ofSinks(position));
        }
        return new PipelineTest(test.name(), position, options, expectations, test.fails());
    }

    private void param(String name, String value, OptionPositions places, TrialOptions options) {
        Param param = plan.spec().param(name).orElse(null);
        if (param == null) {
            problems.error(
                    places.of(name),
                    "there is no param '" + name + "'",
                    Hints.choices(
                            name,
                            "params",
                            plan.spec().params().stream().map(Param::name).toList()));
            return;
        }
        try {
            Arguments.parse(value, param.type());
            options.param(name, value);
        } catch (BadRowException e) {
            problems.error(
                    places.of(value),
                    "param '" + name + "' cannot be this: " + e.reason(),
                    "it is of type " + param.type());
        }
    }

    private List<Yaml.Entry> entries(Yaml.Mapping test, String key) {
        Yaml value = test.entry(key).map(Yaml.Entry::value).orElse(null);
        if (value instanceof Yaml.Mapping mapping) {
            return mapping.entries();
        } else if (value != null && !RowSets.isBlank(value)) {
            problems.error(
                    value.position(),
                    key + " cannot be " + value.describe(),
                    "it takes a mapping from the names of nodes to rows");
        }
        return List.of();
    }
}
