package dev.cannery.maven.internal;

import dev.cannery.codegen.internal.tools.launch.Children;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Runs {@code mvn package} on a project, with this session's settings. A session cannot build one project twice. */
final class ChildBuild {
    private final ProcessBuilder builder;

    ChildBuild(MavenSession session, MavenProject project) {
        MavenExecutionRequest request = session.getRequest();
        String home = session.getSystemProperties().getProperty("maven.home");
        List<String> command = new ArrayList<>(List.of(
                Path.of(home, "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                        .toString(),
                "--batch-mode",
                "--quiet",
                "--file=" + project.getFile(),
                "-Dmaven.repo.local=" + session.getLocalRepository().getBasedir()));
        addFile(command, "--settings=", request.getUserSettingsFile());
        addFile(command, "--global-settings=", request.getGlobalSettingsFile());
        if (session.isOffline()) {
            command.add("--offline");
        }
        Stream.concat(
                        request.getActiveProfiles().stream(),
                        request.getInactiveProfiles().stream().map(id -> "!" + id))
                .forEach(profile -> command.add("-P" + profile));
        session.getUserProperties().forEach((name, value) -> command.add("-D" + name + "=" + value));
        command.add("package");
        builder = new ProcessBuilder(command)
                .directory(new File(session.getExecutionRootDirectory()))
                .redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    }

    private static void addFile(List<String> command, String flag, @Nullable File file) {
        if (file != null && file.isFile()) {
            command.add(flag + file.getAbsolutePath());
        }
    }

    /** Builds, and gives what Maven said if that has failed. */
    Optional<String> run(Children children) throws IOException, InterruptedException {
        Process maven = children.start(builder);
        maven.getOutputStream().close();
        String output = new String(maven.getInputStream().readAllBytes(), Charset.defaultCharset());
        return children.status(maven) == 0 ? Optional.empty() : Optional.of(withoutAdvice(output));
    }

    /** Leaves out Maven's colours, its labels, and its closing advice on its own switches. */
    private static String withoutAdvice(String output) {
        return output.replaceAll("\\e\\[[0-9;]*m", "")
                .replaceFirst("(?s)(\\[ERROR] )?-> \\[Help 1].*", "")
                .replaceAll("(?m)^\\[ERROR] ?", "")
                .strip();
    }
}
