package dev.cannery.internal.run;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.file.OwnerOnly;
import dev.cannery.internal.file.Renames;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** A small file of names and values under {@code --state}, which is versioned and replaced in one step. */
public final class StateFile {
    private static final String VERSION_KEY = "#version";
    private static final String VERSION = "1";

    private StateFile() {}

    /** The file's entries; none if it does not exist. */
    public static Map<String, String> read(Path file) {
        Map<String, String> entries = new TreeMap<>();
        if (Files.exists(file)) {
            Properties properties = new Properties();
            try (InputStream in = Files.newInputStream(file)) {
                properties.load(in);
            } catch (IOException | IllegalArgumentException e) {
                throw new RunException("cannot read " + file + ": " + e, e);
            }
            if (!VERSION.equals(properties.remove(VERSION_KEY))) {
                throw new RunException(
                        file + " was not written by this version of Cannery; give --state an empty folder");
            }
            properties.forEach((name, value) -> entries.put((String) name, (String) value));
        }
        return entries;
    }

    /** Returns once the entries are on disk. */
    public static void write(Path file, Map<String, String> entries) {
        Properties properties = new Properties();
        properties.putAll(entries);
        properties.put(VERSION_KEY, VERSION);
        Path next = file.resolveSibling(file.getFileName() + ".next");
        try {
            try (FileOutputStream out =
                    new FileOutputStream(OwnerOnly.file(next).toFile())) {
                properties.store(out, null);
                out.getFD().sync();
            }
            Renames.durably(next, file);
        } catch (IOException e) {
            throw new RunException("cannot write " + file + ": " + e, e);
        }
    }
}
