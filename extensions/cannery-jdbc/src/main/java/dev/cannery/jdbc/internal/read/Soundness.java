package dev.cannery.jdbc.internal.read;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Fetched;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Judges a relation's fetched rows before they are emitted, for one thread. A bad row must not become a position. */
final class Soundness {
    private final Codecs codecs;
    private final Row row;
    private final int position;
    private final Cell value;

    /** @param position where the incremental column is among the fetched values */
    Soundness(Relation relation, DatabaseColumn column, int position, Codecs codecs) {
        this.codecs = codecs;
        this.row = new Row(relation.table.schema());
        this.position = position;
        // Declared as text, the column would take even 'infinity'.
        Type declared = position < row.size() ? row.cell(position).type() : Type.STRING;
        this.value = Cell.of((declared.kind() == Kind.STRING ? column.type() : declared).nullable());
        if (column.type().kind() == Kind.STRING && declared.kind().isNumber()) {
            throw new RunException(
                    "column '" + column.name() + "' is text in the database, where '10' is less than '9',"
                            + " so it does not only grow; use a query that casts it");
        }
    }

    /** Whether the row fits the pipeline's types, and has an ordinary incremental value. */
    boolean isSound(@Nullable Object[] fetched) {
        try {
            for (int i = 0; i < row.size(); i++) {
                Fetched.decode(fetched[i], row.cell(i), codecs);
            }
        } catch (BadRowException e) {
            return false;
        }
        return isOrdinary(fetched[position]);
    }

    boolean isOrdinary(@Nullable Object incremental) {
        try {
            Fetched.decode(incremental, value, codecs);
        } catch (BadRowException e) {
            return false;
        }
        return !value.isNull()
                && !(incremental instanceof byte[])
                && !(value instanceof DoubleCell real && !Double.isFinite(real.get()));
    }

    /** Whether a row's value may become the floor. One from the future would hide all rows until then. */
    boolean mayBeFloor(@Nullable Object[] fetched, Instant now) {
        if (!isSound(fetched)) {
            return false;
        } else if (value instanceof DateCell date) {
            return date.epochDay() <= LocalDate.ofInstant(now, ZoneOffset.UTC).toEpochDay();
        }
        return !(value instanceof TimestampCell time && time.epochSecond() > now.getEpochSecond());
    }
}
