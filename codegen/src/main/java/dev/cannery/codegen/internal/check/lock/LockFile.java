package dev.cannery.codegen.internal.check.lock;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;

/** The lock's form on disk: sorted, a column to a line, and with nothing in it that drifts. */
record LockFile(int version, TreeMap<String, TreeMap<String, LockedSource>> pipelines) {
    private static final int VERSION = 1;

    private static final ObjectMapper MAPPER =
            new ObjectMapper().setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    /** Reads a lock, which is empty if there is no file. */
    static LockFile read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return new LockFile(VERSION, new TreeMap<>());
        }
        try {
            JsonNode tree = MAPPER.readTree(file.toFile());
            if (tree.path("version").asInt() != VERSION) {
                throw new IOException("it is not of version " + VERSION + ", the one that this Cannery reads");
            }
            return MAPPER.treeToValue(tree, LockFile.class);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null || e.getLocation().getLineNr() < 1
                    ? ""
                    : " at line " + e.getLocation().getLineNr();
            throw new IOException("it is damaged" + line + ": " + e.getOriginalMessage(), e);
        }
    }

    void write(Path file) throws IOException {
        if (pipelines.isEmpty()) {
            Files.deleteIfExists(file);
            return;
        }
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        Files.writeString(file, MAPPER.writer(layout).writeValueAsString(this) + "\n");
    }
}
