package dev.cannery.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.Summary;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.UsageException;
import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.JobFailure;
import dev.cannery.internal.cli.Engine;
import dev.cannery.internal.cli.Launcher;
import dev.cannery.internal.run.local.CompiledPipeline;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;

/** What the main class of a jar for {@code spark-submit} calls. It loads without Spark, so that it can say so. */
public final class SparkEngine implements Engine {
    private final Map<String, String> settings;

    /** Takes settings beyond those of {@code spark-submit}. */
    SparkEngine(Map<String, String> settings) {
        this.settings = settings;
    }

    /** Runs as the driver's main. */
    public static void launch(Launcher launcher, String[] arguments) {
        useUtc();
        Engine engine = new SparkEngine(Map.of());
        if (!"cluster".equals(System.getProperty("spark.submit.deployMode"))) {
            launcher.launch(engine, arguments);
            return;
        }
        // The process is the cluster manager's, which learns the outcome from how main ends.
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        int status = launcher.run(
                engine, List.of(arguments), System.getenv(), System.out, new PrintStream(report, true, UTF_8));
        System.err.print(report.toString(UTF_8));
        if (status != 0) {
            throw new RunException(report.toString(UTF_8).strip());
        }
    }

    /** As in the plain jar, since some JDBC drivers pass timestamps through the default zone. */
    static void useUtc() {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    }

    @Override
    public String command() {
        return "spark-submit";
    }

    @Override
    public Optional<Summary> run(Launcher launcher, CompiledPipeline pipeline, Map<String, String> params) {
        if (SparkEngine.class.getResource("/org/apache/spark/SparkContext.class") == null) {
            throw new UsageException("this jar was built for Spark; run it with " + command());
        }
        try {
            return Optional.of(Driver.run(new Job(launcher, pipeline, params), settings));
        } catch (RunException | UsageException e) {
            throw e;
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            throw JobFailure.explain(e);
        }
    }
}
