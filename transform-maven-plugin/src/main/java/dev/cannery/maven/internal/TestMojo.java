package dev.cannery.maven.internal;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.tools.test.JUnitXml;
import dev.cannery.codegen.internal.tools.test.PipelineTest;
import dev.cannery.codegen.internal.tools.test.TestReader;
import dev.cannery.codegen.internal.tools.test.TestRunner;
import dev.cannery.codegen.internal.tools.test.Verdict;
import dev.cannery.codegen.internal.tools.trial.TrialCompiler;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Runs the pipelines' {@code tests}. It reaches no database or server: schemas come from the lock. */
@Mojo(
        name = "test",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class TestMojo extends PipelinesMojo {
    /** Runs only the tests whose {@code pipeline/name} holds this text. */
    @Parameter(property = "transform.test")
    private @Nullable String test;

    /** Writes the rows that each test got into its pipeline, as the expected ones. */
    @Parameter(property = "transform.record", defaultValue = "false")
    private boolean record;

    /** Skips the tests, as it does Surefire's. */
    @Parameter(property = "skipTests", defaultValue = "false")
    private boolean skipTests;

    /** Skips the tests, as it does Surefire's. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    private boolean skipAllTests;

    /** Lets the build go on after failed tests. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    private boolean testFailureIgnore;

    /** Where the JUnit XML goes. */
    @Parameter(defaultValue = "${project.build.directory}/surefire-reports")
    private File reportsDirectory;

    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        if (skipTests || skipAllTests) {
            getLog().info("Pipeline tests are skipped");
            return;
        }
        Map<Plan, List<PipelineTest>> tests = read(plugins);
        if (tests.isEmpty() && test != null) {
            throw new MojoFailureException("no pipeline test matches '" + test + "'");
        } else if (tests.isEmpty()) {
            getLog().info("No pipeline tests");
            return;
        }
        List<Verdict> all = new ArrayList<>();
        StringJoiner failures = new StringJoiner("\n");
        try (TrialCompiler compiler = new TrialCompiler(plugins)) {
            for (Map.Entry<Plan, List<PipelineTest>> entry : tests.entrySet()) {
                Plan plan = entry.getKey();
                List<Verdict> verdicts = new TestRunner(plan, record).run(entry.getValue(), compiler);
                JUnitXml.write(plan.name(), verdicts, reportsDirectory.toPath());
                verdicts.forEach(verdict -> report(plan.name() + "/" + verdict.name(), verdict, failures));
                all.addAll(verdicts);
            }
        }
        long failed = all.stream().filter(verdict -> !verdict.passed()).count();
        String summary = "Pipeline tests run: " + all.size() + ", Failures: " + failed;
        if (failed == 0) {
            getLog().info(summary);
        } else if (testFailureIgnore) {
            getLog().error(summary + "\n" + failures);
        } else {
            throw new MojoFailureException(summary + "\n" + failures + "\n");
        }
    }

    private void report(String name, Verdict verdict, StringJoiner failures) {
        getLog().info((!verdict.passed() ? "FAILED   " : verdict.recorded() ? "recorded " : "passed   ") + name);
        if (!verdict.passed()) {
            failures.add("\n" + name);
            verdict.failures().forEach(line -> failures.add("  " + line));
        }
    }

    /** The chosen tests of each pipeline that has any. */
    private Map<Plan, List<PipelineTest>> read(ClassLoader plugins) throws IOException, MojoFailureException {
        Map<Plan, List<PipelineTest>> tests = new LinkedHashMap<>();
        List<SourceFile> files =
                files(null).stream().filter(TestReader::mayHaveTests).toList();
        if (files.isEmpty()) {
            return tests;
        }
        BuildEnvironment environment = environmentOfLock();
        Problems problems = new Problems();
        for (Plan plan : plan(files, plugins, environment).plans()) {
            TestReader reader = new TestReader(plan, environment, plugins, problems);
            List<PipelineTest> chosen = (record ? reader.forRecording() : reader)
                    .read().stream()
                            .filter(one -> test == null || (plan.name() + "/" + one.name()).contains(test))
                            .toList();
            if (!chosen.isEmpty()) {
                tests.put(plan, chosen);
            }
        }
        if (problems.hasErrors()) {
            throw new MojoFailureException(problems.report());
        }
        return tests;
    }
}
