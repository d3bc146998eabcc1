package dev.cannery.internal.format.csv;

import dev.cannery.internal.value.Words;

/**
 * Tells a cell of several lines from rows that lie between two quotes which were meant as text, such as inches and
 * ditto marks. There, each line is a whole row if quotes mean nothing. For one thread and one header.
 */
final class StrayQuotes {
    private final Header header;
    private final RecordScanner line;

    StrayQuotes(Header header) {
        this.header = header;
        line = new RecordScanner(header.dialect.withoutQuotes());
    }

    /** Whether a record is really several rows. One that is {@code broken} as it stands needs less proof. */
    boolean swallowRows(byte[] bytes, RecordScanner record, boolean broken) {
        if (header.leastWidth < 2
                || !(broken || header.dialect.isOftenUnquoted())
                || Words.countLines(bytes, record.start(0), record.end(), record.next()) == 0) {
            return false;
        }
        line.scan(bytes, record.start(0), record.next());
        boolean opensInRow = header.fits(line);
        while (opensInRow && line.next() < record.next()) {
            line.scan(bytes, line.next(), record.next());
            if ((broken || line.next() == record.next()) && header.fits(line)) {
                return true;
            }
        }
        return false;
    }
}
