package dev.cannery.codegen.internal.plan;

import com.palantir.javapoet.ClassName;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What runs a jar. It decides only what the jar's {@code main} calls, and which pipelines are refused. */
public enum Target {
    PLAIN("the plain jar", true),
    FLINK("Flink", true),
    SPARK("Spark", false);

    private final String title;
    private final boolean streams;

    Target(String title, boolean streams) {
        this.title = title;
        this.streams = streams;
    }

    /** The target with this {@link #key()}. */
    public static Optional<Target> of(String key) {
        return Arrays.stream(values())
                .filter(target -> target.key().equals(key))
                .findFirst();
    }

    /** Its value of {@code transform.engine}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The class whose static {@code launch} hands a jar to the cluster, if this is a cluster. */
    public Optional<ClassName> engine() {
        return isCluster()
                ? Optional.of(ClassName.get("dev.cannery." + key() + ".internal", title + "Engine"))
                : Optional.empty();
    }

    /** The extension that has the {@link #engine()}. */
    public String artifact() {
        return "cannery-" + key();
    }

    public boolean isCluster() {
        return this != PLAIN;
    }

    public boolean streams() {
        return streams;
    }

    @Override
    public String toString() {
        return title;
    }
}
