package dev.cannery.jdbc.internal.read;

import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.Fetched;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** How far one table has been read: the incremental column's greatest value, and the rows that have it or null. */
final class Position {
    private final String column;
    private final Ties nulls;
    private @Nullable Object value;
    private Ties ties;

    /** The position before the first row. */
    Position(String column) {
        this.column = column;
        ties = new Ties(new long[0]);
        nulls = new Ties(new long[0]);
    }

    Position(DataInput in) throws IOException {
        column = in.readUTF();
        value = readValue(in.readUTF(), in.readUTF());
        ties = readTies(in);
        nulls = readTies(in);
    }

    String column() {
        return column;
    }

    @Nullable
    Object value() {
        return value;
    }

    Ties ties() {
        return ties;
    }

    Ties nulls() {
        return nulls;
    }

    /** Moves on to a greater value, and gives it in the form to bind. */
    Object advance(Object greatest) {
        Object next = bindable(greatest);
        value = next;
        ties = new Ties(new long[0]);
        return next;
    }

    /** A fetched value as one that the database finds equal to it. */
    static Object bindable(Object fetched) {
        if (fetched instanceof byte[]) {
            throw new RunException("a column with bytes in it cannot be cut into ranges");
        } else if (fetched instanceof Float narrow) {
            return narrow.doubleValue();
        }
        return fetched instanceof Fetched.Special ? fetched.toString() : fetched;
    }

    void write(DataOutput out, boolean read) throws IOException {
        out.writeUTF(column);
        out.writeUTF(value == null ? "" : value.getClass().getSimpleName());
        out.writeUTF(String.valueOf(value));
        for (long[] digests : List.of(ties.digests(read), nulls.digests(read))) {
            out.writeInt(digests.length);
            for (long digest : digests) {
                out.writeLong(digest);
            }
        }
    }

    private static @Nullable Object readValue(String form, String text) throws IOException {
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

    private static Ties readTies(DataInput in) throws IOException {
        LongStream.Builder digests = LongStream.builder();
        for (int left = in.readInt(); left > 0; left--) {
            digests.add(in.readLong());
        }
        return new Ties(digests.build().toArray());
    }
}
