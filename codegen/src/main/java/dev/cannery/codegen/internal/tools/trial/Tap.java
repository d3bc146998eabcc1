package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A sink that keeps a copy of each row. */
final class Tap implements Sink {
    private final List<Row> rows = Collections.synchronizedList(new ArrayList<>());

    List<Row> rows() {
        return List.copyOf(rows);
    }

    @Override
    public Writer writer(Row row, Refusals refusals) {
        return new Writer() {
            private final List<Row> held = new ArrayList<>();

            @Override
            public void write() {
                Row copy = new Row(row.schema());
                copy.copyFrom(row);
                held.add(copy);
            }

            @Override
            public int buffered() {
                return 0;
            }

            @Override
            public void flush() {
                rows.addAll(held);
                held.clear();
            }
        };
    }

    /** Has a failed run hand over its rejects too, as it does to a file. */
    @Override
    public Turn turn() {
        return Turn.FILE;
    }
}
