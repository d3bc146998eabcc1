package dev.cannery.codegen.internal.tools.seatunnel;

import java.util.List;

/**
 * A job as a pipeline.
 *
 * @param losses what could not be carried over
 * @param remarks what was carried over with a difference, or is not needed
 * @param dependencies artifact ids of extensions, and drivers as {@code group:artifact:version}
 */
public record Imported(String yaml, List<Note> losses, List<Note> remarks, List<String> dependencies) {
    /** Something to say about a line of the job. It never holds a credential. */
    public record Note(int line, String message) {}
}
