package dev.cannery.internal.run;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;

/** A union within one thread: rows from several sets of cells leave by one, their columns matched by name. */
public final class Union {
    private final Row united;
    private final Runnable next;

    public Union(Row united, Runnable next) {
        this.united = united;
        this.next = next;
    }

    /** What passes on the row that is now in these cells. */
    public Runnable entry(Row row) {
        Cell[] cells = new Cell[united.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.cell(united.schema().column(i));
        }
        return () -> {
            for (int i = 0; i < cells.length; i++) {
                united.cell(i).viewOf(cells[i]);
            }
            united.envelope().copyFrom(row.envelope());
            next.run();
        };
    }
}
