package dev.cannery.spark.internal;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.launcher.JavaModuleOptions;

/** An installation of Spark: its own libraries in their own versions, and nothing of Cannery's. */
final class SparkHome {
    private final Path home;
    private final List<String> javaOptions;

    SparkHome(List<String> javaOptions) throws Exception {
        this.javaOptions = javaOptions;
        home = Projects.copy("spark", Path.of("target/spark"));
        Processes.assertSucceeded(Projects.maven(home, "package"));
        Files.copy(
                Path.of("src/test/resources/log4j2.properties"),
                Files.createDirectories(home.resolve("conf")).resolve("log4j2.properties"),
                StandardCopyOption.REPLACE_EXISTING);
    }

    /** A jar that runs its arguments as statements of Spark SQL. */
    Path sqlJar() {
        return home.resolve("target/sql.jar");
    }

    /** Does what the script {@code spark-submit} does. */
    BuiltPipeline.Result submit(List<String> options, Path jar, List<String> arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(Processes.java(), "-Xmx1g"));
        command.addAll(javaOptions);
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(
                "-cp",
                home.resolve("conf") + File.pathSeparator + home.resolve("jars") + File.separator + "*",
                "org.apache.spark.deploy.SparkSubmit"));
        Loopback.SETTINGS.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
        command.addAll(options);
        command.add(jar.toString());
        command.addAll(arguments);
        Map<String, String> environment = new HashMap<>(Loopback.ENVIRONMENT);
        environment.put("SPARK_HOME", home.toString());
        environment.put("SPARK_SCALA_VERSION", "2.13");
        return Processes.run(home, environment, command);
    }
}
