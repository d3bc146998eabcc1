package dev.cannery.codegen.internal.emit;

import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.problem.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Leads from a pipeline's generated Java to what its user wrote, and back.
 *
 * @param excerpts by node, the Java that does its work: its statements in the graph, and the methods that have its code
 */
public record SourceMap(List<Range> ranges, Map<String, List<String>> excerpts) {
    /** Some lines of a Java file, counted from 1, and where what they do was written. */
    public record Range(String file, int first, int last, Position origin) {}

    /** The expression, on one line, that makes the jar's {@link LineMap}. */
    String asLineMap() {
        Map<List<String>, StringJoiner> byFiles = new LinkedHashMap<>();
        for (Range range : ranges) {
            String written = String.valueOf(range.origin().file().path().getFileName());
            byFiles.computeIfAbsent(List.of(range.file(), written), unused -> new StringJoiner(" "))
                    .add(range.first() + "-" + range.last() + ":"
                            + range.origin().line());
        }
        StringBuilder code = new StringBuilder("new LineMap()");
        byFiles.forEach((files, lines) -> code.append(".add(%s, %s, %s)"
                .formatted(Literals.text(files.get(0)), Literals.text(files.get(1)), Literals.text(lines.toString()))));
        return code.toString();
    }
}
