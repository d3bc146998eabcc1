package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The files that cannot inherit Cannery's version name it literally, and must be kept in step. */
class VersionsIT {
    private static final Pattern VERSION =
            Pattern.compile("<cannery.version>(.*)</|<artifactId>pipeline-parent</artifactId>\\s*<version>(.*)</");

    @Test
    void everyLiteralVersionIsTheCurrentOne() throws IOException {
        List<String> versions = new ArrayList<>();
        for (String folder : List.of("../archetypes", "../samples")) {
            try (Stream<Path> walk = Files.walk(Path.of(folder))) {
                for (Path pom : walk.filter(path ->
                                path.endsWith("pom.xml") && !path.toString().contains("target"))
                        .toList()) {
                    VERSION.matcher(Files.readString(pom))
                            .results()
                            .forEach(match -> versions.add(match.group(match.group(1) == null ? 2 : 1)));
                }
            }
        }
        assertThat(versions).hasSizeGreaterThan(4).containsOnly(Commands.VERSION);
    }
}
