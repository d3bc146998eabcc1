package dev.cannery.jdbc.internal.write;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.jdbc.api.Fit;
import dev.cannery.jdbc.api.Fits;
import java.util.stream.IntStream;

/** Brings whole rows into the form that a table takes, for one thread. */
final class Fitting {
    private final Schema schema;
    private final Fit[] fits;
    private final boolean[] required;
    private final int[] key;
    /** The columns in which a value may be changed or refused. */
    private final int[] checked;

    private final Cell[] fitted;

    /** @param required for each column, whether null is refused */
    Fitting(Table table, Fit[] fits, boolean[] required) {
        this.schema = table.schema();
        this.fits = fits;
        this.required = required;
        this.key = table.key().stream().mapToInt(schema::indexOf).toArray();
        this.checked = IntStream.range(0, fits.length)
                .filter(column -> required[column] || !fits[column].equals(Fit.UNCHANGED))
                .toArray();
        this.fitted = new Cell[fits.length];
    }

    /** For a user's statement, of whose table nothing is known. */
    static Fitting plain(Table table, Codecs codecs) {
        Fit[] fits = table.schema().columns().stream()
                .map(column -> column.type().kind().isNested() ? Fits.asText(column.type(), codecs) : Fit.UNCHANGED)
                .toArray(Fit[]::new);
        return new Fitting(table, fits, new boolean[fits.length]);
    }

    /**
     * The cells to send, which hold until the next call. Of an old row, only the key's mean anything.
     *
     * @throws BadRowException if a value would not be stored as it is
     */
    @SuppressWarnings("ReferenceEquality")
    Cell[] apply(Row row) {
        if (row.envelope().kind().isOld()) {
            for (int column : key) {
                fit(row, column);
            }
        } else {
            for (int column = 0; column < fits.length; column++) {
                if (fitted[column] != row.cell(column)) { // Skipping the store skips the collector's write barrier.
                    fitted[column] = row.cell(column);
                }
            }
            for (int column : checked) {
                fit(row, column);
            }
        }
        return fitted;
    }

    private void fit(Row row, int column) {
        Cell cell = row.cell(column);
        try {
            if (cell.isNull() && required[column] && !row.envelope().isPartial()) {
                throw new BadRowException("the table needs a value here, but there is none");
            }
            fitted[column] = cell.isNull() ? cell : fits[column].apply(cell);
        } catch (BadRowException e) {
            throw e.in(schema.column(column).name());
        }
    }
}
