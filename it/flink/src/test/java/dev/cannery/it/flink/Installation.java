package dev.cannery.it.flink;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a user has: Maven, and a Flink that knows nothing of Cannery. Each command is a process of its own. */
final class Installation {
    private static final String VERSION = System.getProperty("cannery.version");
    private static final Path LIBRARIES = Path.of("target", "lib").toAbsolutePath();

    /** Packages that Flink's own scripts open. */
    private static final List<String> OPENED =
            List.of("java.lang", "java.net", "java.io", "java.nio", "sun.nio.ch", "java.time", "java.util");

    /** Each job gets a local cluster with two slots, whose ports are all on loopback. */
    private static final String SETTINGS = """
            execution.target: local
            parallelism.default: 2
            taskmanager.numberOfTaskSlots: 2
            rest.bind-address: 127.0.0.1
            rest.address: 127.0.0.1
            rest.bind-port: 0
            jobmanager.bind-host: 127.0.0.1
            jobmanager.rpc.address: 127.0.0.1
            taskmanager.bind-host: 127.0.0.1
            taskmanager.host: 127.0.0.1
            security.delegation.tokens.enabled: false
            """;

    private final Path folder;

    Installation(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        Files.writeString(folder.resolve("config.yaml"), SETTINGS);
    }

    /** Packages pipelines for Flink, given by name, with some of Cannery's artifacts as {@code artifact:type}. */
    Path build(Map<String, String> pipelines, String... artifacts) throws Exception {
        Path sources = Files.createDirectories(folder.resolve("src/main/pipelines"));
        for (Map.Entry<String, String> pipeline : pipelines.entrySet()) {
            Files.writeString(sources.resolve(pipeline.getKey() + ".yaml"), pipeline.getValue());
        }
        String dependencies = Stream.of(artifacts)
                .map(artifact -> artifact.split(":"))
                .map(parts -> """
                        <dependency>
                          <groupId>dev.cannery</groupId><artifactId>%s</artifactId><type>%s</type><version>%s</version>
                        </dependency>
                        """.formatted(parts[0], parts[1], VERSION))
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent>
                    <groupId>dev.cannery</groupId><artifactId>pipeline-parent</artifactId><version>%s</version>
                    <relativePath/>
                  </parent>
                  <artifactId>job</artifactId>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(VERSION, dependencies));
        Processes.assertSucceeded(Processes.run(Processes.maven(folder, "-Dtransform.engine=flink", "package")));
        return folder.resolve("target/job.jar");
    }

    /** Does what {@code flink run} does, in a JVM with these options. */
    BuiltPipeline.Result flinkRun(List<String> options, List<String> jarAndOptions, List<String> words)
            throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Processes.java());
        command.addAll(options);
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(
                List.of("-cp", LIBRARIES + File.separator + "*", "org.apache.flink.client.cli.CliFrontend", "run"));
        command.addAll(jarAndOptions);
        command.addAll(words);
        return Processes.run(folder, Map.of("FLINK_CONF_DIR", folder.toString()), command);
    }
}
