package dev.cannery.internal.file;

import dev.cannery.api.run.RunException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/**
 * A path with wildcards, in any store: {@code *}, {@code ?}, {@code [a-z]}, <code>{a,b}</code>, and {@code **} for any
 * depth of folders. As in a shell, no wildcard matches a name's leading dot.
 */
public final class Glob {
    private static final String WILDCARDS = "*?[{";

    private final String folder;
    private final String pattern;
    private final PathMatcher matcher;

    public Glob(String path) {
        folder = path.substring(0, path.lastIndexOf('/', firstWildcard(path)) + 1);
        pattern = path.substring(folder.length());
        try {
            matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
        } catch (PatternSyntaxException e) {
            throw new RunException(path + " is neither a file nor a glob: " + e.getDescription(), e);
        }
    }

    public static boolean isGlob(String path) {
        return firstWildcard(path) < path.length();
    }

    private static int firstWildcard(String path) {
        int at = 0;
        while (at < path.length() && WILDCARDS.indexOf(path.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    /** What stands before the first name with a wildcard: a folder and its slash, or nothing. */
    public String folder() {
        return folder;
    }

    /** How many names below the folder a match may have. */
    public int depth() {
        return pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    }

    /** Whether a path below the folder matches. */
    public boolean matches(String relative) {
        boolean hidden = ("/" + relative).contains("/.") && !("/" + pattern).contains("/.");
        return !hidden && matcher.matches(Path.of(relative));
    }
}
