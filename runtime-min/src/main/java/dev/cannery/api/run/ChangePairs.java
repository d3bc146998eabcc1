package dev.cannery.api.run;

import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a change stream into inserts, updates and deletes, by pairing old and new rows by key. A sink has
 * one for each writer:
 *
 * <pre>{@code
 * public void write() { pairs.add(); }
 * public void endOfChange() { pairs.drain((before, after) -> batch.add(before, after)); }
 * }</pre>
 */
public final class ChangePairs {
    /** Takes net changes. Of a {@linkplain Envelope#isPartial() partial} old row only the key can be trusted. */
    @FunctionalInterface
    public interface Consumer<E extends Exception> {
        /** A delete has no row after it, and an insert none before. The rows hold only during the call. */
        void change(@Nullable Row before, @Nullable Row after) throws E;
    }

    private final Row row;
    private final int[] key;
    private final List<Row> copies = new ArrayList<>();
    private int size;
    private int oldRows;

    /** Pairs the rows of a table with a key, which will all appear in the cells of {@code row}. */
    public ChangePairs(Row row, List<String> key) {
        this.row = row;
        this.key = new int[key.size()];
        for (int i = 0; i < this.key.length; i++) {
            this.key[i] = row.schema().indexOf(key.get(i));
        }
    }

    /** Keeps a copy of the current row. */
    public void add() {
        for (int column : key) {
            if (row.envelope().isPartial() && row.cell(column).isNull()) {
                throw new RunException(row.envelope().origin() + ": the source did not send the old row's '"
                        + row.schema().column(column).name() + "', which is part of the sink's key; have it send whole"
                        + " old rows (REPLICA IDENTITY FULL in PostgreSQL, binlog_row_image=FULL in MySQL)");
            }
        }
        if (size == copies.size()) {
            copies.add(new Row(row.schema()));
        }
        copies.get(size++).copyFrom(row);
        oldRows += row.envelope().kind().isOld() ? 1 : 0;
    }

    /** Ends the source change. Deletes go first, so a key that one row leaves is free for another to take. */
    public <E extends Exception> void drain(Consumer<E> target) throws E {
        List<Row> rows = copies.subList(0, size);
        boolean mixed = oldRows > 0 && oldRows < size;
        size = 0;
        oldRows = 0;
        int[] partners = mixed ? partners(rows) : null;
        for (int i = 0; i < rows.size(); i++) {
            if (isOld(rows.get(i)) && (partners == null || partners[i] < 0)) {
                target.change(rows.get(i), null);
            }
        }
        for (int i = 0; i < rows.size(); i++) {
            if (!isOld(rows.get(i))) {
                target.change(partners == null || partners[i] < 0 ? null : rows.get(partners[i]), rows.get(i));
            }
        }
    }

    /** For each row, the index of the row of the other age with the same key, or -1. */
    private int[] partners(List<Row> rows) {
        int[] partners = new int[rows.size()];
        Arrays.fill(partners, -1);
        Map<Object, Deque<Integer>> unpaired = new HashMap<>();
        for (int i = 0; i < partners.length; i++) {
            Deque<Integer> waiting = unpaired.computeIfAbsent(keyOf(rows.get(i)), unused -> new ArrayDeque<>(2));
            if (!waiting.isEmpty() && isOld(rows.get(waiting.getFirst())) != isOld(rows.get(i))) {
                partners[i] = waiting.removeFirst();
                partners[partners[i]] = i;
            } else {
                waiting.addLast(i);
            }
        }
        return partners;
    }

    private List<@Nullable Object> keyOf(Row copy) {
        List<@Nullable Object> values = new ArrayList<>(key.length);
        for (int column : key) {
            values.add(comparable(copy.cell(column).value()));
        }
        return values;
    }

    /** A value's Java form, in which arrays of bytes are equal by their content. */
    private static @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return comparable(List.of(map.keySet(), map.values()));
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(ChangePairs::comparable).toList();
        } else if (value instanceof Double number) {
            return number + 0.0; // This turns -0.0 into 0.0.
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    private static boolean isOld(Row copy) {
        return copy.envelope().kind().isOld();
    }
}
