package dev.cannery.codegen.internal.read.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** What the build says when a pipeline needs a dependency that the project lacks. */
public final class Extensions {
    private static final Properties FACTS = new Properties();

    static {
        try (InputStream in = Extensions.class.getResourceAsStream("extensions.properties")) {
            FACTS.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Extensions() {}

    /** Cannery's own version. */
    public static String version() {
        return FACTS.getProperty("version");
    }

    /** The artifact of the extension that has this key, if one of Cannery's own does. */
    public static Optional<String> providing(Role role, String key) {
        return Optional.ofNullable(FACTS.getProperty(role + "." + key));
    }

    /** The {@code group:artifact:version} of a JDBC driver's class, if it is one that Cannery is tested with. */
    public static Optional<String> driver(String className) {
        return Stream.of(className.toLowerCase(Locale.ROOT).split("\\W"))
                .flatMap(word -> Stream.ofNullable(FACTS.getProperty("driver." + word)))
                .findFirst();
    }

    /** A hint with the XML for {@code group:artifact:version}, or for the artifact id of an extension. */
    public static String hint(String artifact) {
        String[] parts = (artifact.contains(":") ? artifact : "dev.cannery:" + artifact + ":" + version()).split(":");
        return """
                add this to the <dependencies> in pom.xml:
                <dependency>
                  <groupId>%s</groupId>
                  <artifactId>%s</artifactId>
                  <version>%s</version>
                </dependency>""".formatted(parts[0], parts[1], parts[2]);
    }
}
