package dev.cannery.codegen.internal.problem;

import java.nio.file.Path;

/** A file's text, and the name under which problems show it. */
public final class SourceFile {
    private final Path path;
    private final String text;

    public SourceFile(Path path, String text) {
        this.path = path;
        this.text = text;
    }

    public Path path() {
        return path;
    }

    public String text() {
        return text;
    }

    /** The file's name without its extension. */
    public String stem() {
        String name = String.valueOf(path.getFileName());
        return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    public Position at(int offset) {
        return new Position(this, Math.max(0, Math.min(offset, text.length())));
    }
}
