package dev.cannery.jdbc.internal.read;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The files under {@code --state} with the position of each of a source's tables. Each run writes a new one, and the
 * name that the run commits says which holds.
 */
final class Positions {
    /** Version 1 had just the file of this name. */
    static final String FIRST = "positions";

    private static final String FORMAT_1 = "cannery jdbc positions 1";
    private static final String FORMAT = "cannery jdbc positions 2";

    private final Path folder;
    private final Map<String, TablePosition> byTable = new TreeMap<>();

    /** Reads the file of this name. */
    Positions(Path folder, String name) {
        this.folder = folder;
        Path file = folder.resolve(name);
        if (name.equals(FIRST) && !Files.exists(file)) {
            return;
        }
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            String format = in.readUTF();
            if (!format.equals(FORMAT) && !format.equals(FORMAT_1)) {
                throw new IOException("it is of another version");
            }
            for (int left = in.readInt(); left > 0; left--) {
                byTable.put(in.readUTF(), format.equals(FORMAT) ? read(in) : readVersion1(in));
            }
        } catch (IOException | NumberFormatException | DateTimeException e) {
            throw new RunException(
                    "cannot read " + file + " (" + e + "); give --state an empty folder to read from the start", e);
        }
    }

    TablePosition of(String table, String column) {
        TablePosition position = byTable.getOrDefault(table, TablePosition.start(column));
        if (!position.column().equals(column)) {
            throw new RunException("--state holds a position in column '" + position.column() + "', not '" + column
                    + "'; give it an empty folder to read from the start");
        }
        return position;
    }

    /** Writes a new file, and gives its name. A table that this run did not read keeps its place. */
    String save(Map<String, TablePosition> reached) throws IOException {
        byTable.putAll(reached);
        Path file = DurableFiles.createPrivate(folder.resolve(FIRST + ".next"));
        try (FileOutputStream stream = new FileOutputStream(file.toFile())) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
            out.writeUTF(FORMAT);
            out.writeInt(byTable.size());
            for (Map.Entry<String, TablePosition> entry : byTable.entrySet()) {
                out.writeUTF(entry.getKey());
                write(entry.getValue(), out);
            }
            out.flush();
            stream.getFD().sync();
        }
        String name = FIRST + "-" + UUID.randomUUID();
        DurableFiles.rename(file, folder.resolve(name));
        return name;
    }

    void deleteAllBut(String name) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, FIRST + "*")) {
            for (Path file : files) {
                if (!file.endsWith(name)) {
                    Files.delete(file);
                }
            }
        }
    }

    private static void write(TablePosition position, DataOutput out) throws IOException {
        out.writeUTF(position.column());
        writeValue(position.floor(), out);
        writeValue(position.ceiling(), out);
        TablePosition.Candidate next = position.next();
        writeValue(next == null ? null : next.value(), out);
        if (next != null) {
            out.writeLong(next.waitsFor().at().toEpochMilli());
            out.writeBoolean(next.waitsFor().names().isPresent());
            writeTexts(next.waitsFor().names().orElse(Set.of()), out);
        }
        writeTexts(position.digested(), out);
        out.writeBoolean(position.byValue());
        writeDigests(position.digests(), out);
        writeDigests(position.witnesses(), out);
    }

    private static TablePosition read(DataInput in) throws IOException {
        return new TablePosition(
                in.readUTF(),
                readValue(in),
                readValue(in),
                readCandidate(in),
                readTexts(in),
                in.readBoolean(),
                readDigests(in),
                readDigests(in));
    }

    /** It had the greatest value, the digests of the rows with that value, and those of the rows with null. */
    private static TablePosition readVersion1(DataInput in) throws IOException {
        String column = in.readUTF();
        Object greatest = readValue(in);
        long[] digests = LongStream.concat(LongStream.of(readDigests(in)), LongStream.of(readDigests(in)))
                .sorted()
                .toArray();
        return new TablePosition(column, greatest, greatest, null, List.of(), false, digests, new long[0]);
    }

    private static TablePosition.@Nullable Candidate readCandidate(DataInput in) throws IOException {
        Object value = readValue(in);
        if (value == null) {
            return null;
        }
        Instant at = Instant.ofEpochMilli(in.readLong());
        boolean seen = in.readBoolean();
        Set<String> names = Set.copyOf(readTexts(in));
        return new TablePosition.Candidate(
                value, new OpenTransactions(at, seen ? Optional.of(names) : Optional.empty()));
    }

    private static void writeValue(@Nullable Object value, DataOutput out) throws IOException {
        out.writeUTF(value == null ? "" : value.getClass().getSimpleName());
        out.writeUTF(String.valueOf(value));
    }

    private static @Nullable Object readValue(DataInput in) throws IOException {
        String form = in.readUTF();
        String text = in.readUTF();
        return switch (form) {
            case "" -> null;
            case "String" -> text;
            case "Long" -> Long.valueOf(text);
            case "Double" -> Double.valueOf(text);
            case "BigDecimal" -> new BigDecimal(text);
            case "LocalDate" -> LocalDate.parse(text);
            case "LocalTime" -> LocalTime.parse(text);
            case "LocalDateTime" -> LocalDateTime.parse(text);
            case "Instant" -> Instant.parse(text);
            default -> throw new IOException("it holds a value of the unknown form " + form);
        };
    }

    private static void writeTexts(Collection<String> texts, DataOutput out) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static List<String> readTexts(DataInput in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    private static void writeDigests(long[] digests, DataOutput out) throws IOException {
        out.writeInt(digests.length);
        for (long digest : digests) {
            out.writeLong(digest);
        }
    }

    private static long[] readDigests(DataInput in) throws IOException {
        LongStream.Builder digests = LongStream.builder();
        for (int left = in.readInt(); left > 0; left--) {
            digests.add(in.readLong());
        }
        return digests.build().toArray();
    }
}
