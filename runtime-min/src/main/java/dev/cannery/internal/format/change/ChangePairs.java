package dev.cannery.internal.format.change;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.value.Buffer;
import dev.cannery.internal.value.json.JsonValues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a keyed sink makes of the rows of one source change: it pairs old and new rows by key. For one thread. */
public final class ChangePairs {
    /** Takes the net changes. Of a {@linkplain Envelope#isPartial() partial} old row only the key can be trusted. */
    public interface Target<E extends Exception> {
        /** A delete has no row after it, and an insert none before. The rows hold only during the call. */
        void change(@Nullable Row before, @Nullable Row after) throws E;
    }

    private final Row row;
    private final int[] key;
    private final Buffer keyText = new Buffer(64);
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
    public <E extends Exception> void drain(Target<E> target) throws E {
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
        Map<String, Deque<Integer>> unpaired = new HashMap<>();
        for (int i = 0; i < partners.length; i++) {
            Deque<Integer> waiting = unpaired.computeIfAbsent(keyOf(rows.get(i)), text -> new ArrayDeque<>(2));
            if (!waiting.isEmpty() && isOld(rows.get(waiting.getFirst())) != isOld(rows.get(i))) {
                partners[i] = waiting.removeFirst();
                partners[partners[i]] = i;
            } else {
                waiting.addLast(i);
            }
        }
        return partners;
    }

    private String keyOf(Row copy) {
        keyText.setLength(0);
        for (int column : key) {
            JsonValues.write(copy.cell(column), keyText);
            keyText.append(',');
        }
        return keyText.toString();
    }

    private static boolean isOld(Row copy) {
        return copy.envelope().kind().isOld();
    }
}
