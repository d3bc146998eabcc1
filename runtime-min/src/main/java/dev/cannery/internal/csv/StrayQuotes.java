package dev.cannery.internal.csv;

import dev.cannery.api.data.Kind;
import dev.cannery.internal.text.Words;

/**
 * Tells a cell of several lines from rows that lie between two quotes which were meant as text, such as inches and
 * ditto marks. There, each line is a whole row if quotes mean nothing. For one thread and one header.
 */
final class StrayQuotes {
    private final Header header;
    private final CellReader[] columns;
    private final RecordScanner line;

    StrayQuotes(Header header, CellReader[] columns) {
        this.header = header;
        this.columns = columns;
        line = new RecordScanner(header.dialect.withoutQuotes());
    }

    /** Whether a record is really several rows. One that is {@code broken} as it stands needs less proof. */
    boolean swallowRows(byte[] bytes, RecordScanner record, boolean broken) {
        if (header.leastWidth < 2 || Words.countLines(bytes, record.start(0), record.end(), record.next()) == 0) {
            return false;
        }
        // Prose is full of commas and semicolons, so a line of it may well have a row's width.
        boolean widthProves = broken || header.dialect.hasDelimiter('\t') || header.dialect.hasDelimiter('|');
        line.scan(bytes, record.start(0), record.next());
        boolean opensInRow = isRow(bytes, widthProves);
        while (opensInRow && line.next() < record.next()) {
            line.scan(bytes, line.next(), record.next());
            if ((broken || line.next() == record.next()) && isRow(bytes, widthProves)) {
                return true;
            }
        }
        return false;
    }

    private boolean isRow(byte[] bytes, boolean widthProves) {
        return header.fits(line) && (widthProves || holdsTypedValues(bytes));
    }

    /** Whether each column that is not text can read its cell, unless a quote is in it, and at least one does. */
    private boolean holdsTypedValues(byte[] bytes) {
        boolean any = false;
        for (CellReader column : columns) {
            int from = line.start(column.position);
            int to = line.end(column.position);
            if (column.cell.type().kind() != Kind.STRING
                    && from < to
                    && Words.find(bytes, from, to, header.dialect.quote) == to) {
                if (!column.accepts(bytes, from, to)) {
                    return false;
                }
                any = true;
            }
        }
        return any;
    }
}
