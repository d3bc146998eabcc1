package dev.cannery.parquet.internal.read;

import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Words whatever a decoder throws as a fault of one file. */
final class Damage {
    private Damage() {}

    static RunException unreadable(String path, IOException cause) {
        return RunException.of("cannot read " + (path.equals("-") ? "standard input" : path), cause);
    }

    static RunException of(String path, String place, Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof UncheckedIOException fault) {
                return unreadable(path, Objects.requireNonNull(fault.getCause()));
            }
        }
        String why;
        if (thrown instanceof OutOfMemoryError) {
            why = place + " needs more than Java's heap (-Xmx) has left, or is corrupt";
        } else {
            // Only our own words are shown: a library's may quote the file's values, which may be sensitive.
            boolean own = thrown.getClass() == IllegalStateException.class;
            why = "it is corrupt: " + place + " cannot be decoded" + (own ? ": " + thrown.getMessage() : "");
        }
        return new RunException("cannot read " + path + ": " + why, thrown);
    }
}
