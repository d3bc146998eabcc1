package dev.cannery.jdbc.api;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import java.util.function.Predicate;

/** Brings values of one type into a database's column unchanged, or refuses them. For one thread. {@link Fits} has the usual ones. */
@FunctionalInterface
public interface Fit {
    Fit UNCHANGED = cell -> cell;

    /**
     * The cell to send for one that is not null: itself, or a cell of the column's kind that holds until the next call.
     *
     * @throws BadRowException if the database would round, cut or coerce the value
     */
    Cell apply(Cell cell);

    /** This fit, with one more condition on what it gives. */
    default Fit requiring(Predicate<Cell> condition, String expected, Codecs codecs) {
        return cell -> {
            Cell fitted = apply(cell);
            if (!condition.test(fitted)) {
                throw new BadRowException(expected, codecs.toText(cell));
            }
            return fitted;
        };
    }
}
