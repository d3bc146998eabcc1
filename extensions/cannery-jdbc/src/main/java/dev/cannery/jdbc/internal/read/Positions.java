package dev.cannery.jdbc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The file under {@code --state} with the position of each of a source's tables. */
final class Positions {
    private static final String FORMAT = "cannery jdbc positions 1";

    private final Path file;
    private final Map<String, Position> saved = new HashMap<>();
    private final Map<String, Position> current = new LinkedHashMap<>();

    Positions(Path folder) {
        file = folder.resolve("positions");
        if (Files.exists(file)) {
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                if (!in.readUTF().equals(FORMAT)) {
                    throw new IOException("it is of another version");
                }
                for (int left = in.readInt(); left > 0; left--) {
                    saved.put(in.readUTF(), new Position(in));
                }
            } catch (IOException | NumberFormatException | DateTimeException e) {
                throw new RunException("cannot read " + file + " (" + e + "); delete it to read from the start", e);
            }
        }
    }

    Position of(String table, String column) {
        Position position = saved.getOrDefault(table, new Position(column));
        if (!position.column().equals(column)) {
            throw new RunException(file + " holds a position in column '" + position.column() + "', not '" + column
                    + "'; delete it to read from the start");
        }
        current.put(table, position);
        return position;
    }

    /** Replaces the file in one step. A table that this run did not read keeps its place. */
    void save() throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Path next = file.resolveSibling("positions.next");
        Map<String, Position> all = new TreeMap<>(saved);
        all.putAll(current);
        try (FileOutputStream stream = new FileOutputStream(next.toFile())) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
            out.writeUTF(FORMAT);
            out.writeInt(all.size());
            for (Map.Entry<String, Position> entry : all.entrySet()) {
                out.writeUTF(entry.getKey());
                entry.getValue().write(out, current.containsKey(entry.getKey()));
            }
            out.flush();
            stream.getFD().sync();
        }
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
