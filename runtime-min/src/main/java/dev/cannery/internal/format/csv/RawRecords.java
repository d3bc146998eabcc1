package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.graph.PassedColumns;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run's CSV writers which of their cells a CSV reader fills, since only that reader may change them. */
final class RawRecords implements AutoCloseable, Supplier<RawRecords> {
    /** A cell's source: the record, and the column of the declared schema. */
    record Link(RawRecord record, int column) {}

    private final IdentityHashMap<Cell, Link> links = new IdentityHashMap<>();
    private final IdentityHashMap<Cell, Integer> writers = new IdentityHashMap<>();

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

    /** Notes a writer that asks the record to {@linkplain RawRecord#complete() complete} these cells before it reads any. */
    synchronized void addWriter(Row row) {
        IdentityHashMap<Cell, Integer> counts = new IdentityHashMap<>();
        for (int column = 0; column < row.size(); column++) {
            counts.put(row.cell(column), writers.getOrDefault(row.cell(column), 0) + 1);
        }
        writers.putAll(counts);
    }

    /** Whether nothing but such writers reads a column of a source. */
    synchronized boolean isOnlyCopied(Output source, int column) {
        return source instanceof PassedColumns passed
                && passed.sinksOf(column) == writers.getOrDefault(source.row().cell(column), 0);
    }

    synchronized @Nullable Link find(Cell cell) {
        return links.get(cell);
    }

    @Override
    public void close() {}
}
