package dev.cannery.codegen.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Holds a checked-in file to what the code makes. {@code -Dgolden.update} rewrites the file instead. */
public final class Golden {
    private Golden() {}

    public static void check(Path file, String actual) throws IOException {
        if (System.getProperty("golden.update") != null) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, actual);
        }
        assertThat(actual)
                .as("%s is stale; run the test with -Dgolden.update, and read the diff", file)
                .isEqualTo(Files.readString(file));
    }
}
