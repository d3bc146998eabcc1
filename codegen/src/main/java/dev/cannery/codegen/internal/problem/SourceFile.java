package dev.cannery.codegen.internal.problem;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file's text, and the name under which problems show it. */
public final class SourceFile {
    private final Path path;
    private final String text;

    public SourceFile(Path path, String text) {
        this.path = path;
        this.text = text;
    }

    /** Reads UTF-8, without its byte order mark. */
    public static SourceFile read(Path path) throws IOException {
        try {
            String text = Files.readString(path);
            return new SourceFile(path, text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new IOException(path + ":1:1: the file is not UTF-8; save it as that", e);
        }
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
