package dev.cannery.internal.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Leads from the lines of a pipeline's generated Java to those that its user wrote. */
public final class LineMap {
    private final List<Part> parts = new ArrayList<>();

    private record Part(String javaFile, String writtenFile, String ranges) {}

    /** Adds ranges such as {@code "40-48:14 50-52:17"}, of which the first says that Java's lines 40 to 48 come of line 14. */
    public LineMap add(String javaFile, String writtenFile, String ranges) {
        parts.add(new Part(javaFile, writtenFile, ranges));
        return this;
    }

    /** A printed stack trace, in which each frame of generated code also says where its work was written. */
    public String annotate(String stackTrace) {
        return Pattern.compile("\\((\\w+\\.java):(\\d+)\\)")
                .matcher(stackTrace)
                .replaceAll(frame ->
                        "$0" + Matcher.quoteReplacement(origin(frame.group(1), Integer.parseInt(frame.group(2)))));
    }

    private String origin(String javaFile, int line) {
        for (Part part : parts) {
            for (String range : part.javaFile().equals(javaFile) ? part.ranges().split(" ", -1) : new String[0]) {
                String[] numbers = range.split("[-:]", -1);
                if (Integer.parseInt(numbers[0]) <= line && line <= Integer.parseInt(numbers[1])) {
                    return " from " + part.writtenFile() + ":" + numbers[2];
                }
            }
        }
        return "";
    }
}
