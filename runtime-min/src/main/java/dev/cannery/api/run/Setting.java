package dev.cannery.api.run;

import java.util.List;
import java.util.Optional;

/**
 * An option whose text may hold {@code ${param}} and {@code ${env.NAME}}, and is therefore known only when the run
 * starts. {@link RunContext#resolve} gives its value.
 */
public record Setting(List<Part> parts) {
    /** Where a part's text comes from. */
    public enum From {
        TEXT,
        PARAM,
        ENVIRONMENT
    }

    /** Text as written, or the name of a param or of an environment variable. */
    public record Part(From from, String text) {}

    public Setting {
        parts = List.copyOf(parts);
    }

    /** A setting that is this very text, whatever it holds. */
    public static Setting of(String text) {
        return new Setting(List.of(new Part(From.TEXT, text)));
    }

    /** The text, if it refers to nothing. */
    public Optional<String> constant() {
        for (Part part : parts) {
            if (part.from() != From.TEXT) {
                return Optional.empty();
            }
        }
        return Optional.of(toString());
    }

    /** The setting as it was written. */
    @Override
    public String toString() {
        StringBuilder written = new StringBuilder();
        for (Part part : parts) {
            written.append(
                    switch (part.from()) {
                        case TEXT -> part.text();
                        case PARAM -> "${" + part.text() + "}";
                        case ENVIRONMENT -> "${env." + part.text() + "}";
                    });
        }
        return written.toString();
    }
}
