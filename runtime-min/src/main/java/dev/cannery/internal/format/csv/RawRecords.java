package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run's CSV writers which of their cells a CSV reader fills, since only that reader may change them. */
final class RawRecords implements AutoCloseable, Supplier<RawRecords> {
    /** A cell's source: the record, and the column of the declared schema. */
    record Link(RawRecord record, int column) {}

    private final IdentityHashMap<Cell, Link> links = new IdentityHashMap<>();

    static RawRecords of(RunContext context) {
        return context.shared(RawRecords.class, RawRecords.class, new RawRecords());
    }

    /** Offers itself as the run's one instance. */
    @Override
    public RawRecords get() {
        return this;
    }

    synchronized void add(Row row, RawRecord record) {
        for (int column = 0; column < row.size(); column++) {
            links.put(row.cell(column), new Link(record, column));
        }
    }

    synchronized @Nullable Link find(Cell cell) {
        return links.get(cell);
    }

    @Override
    public void close() {}
}
