package dev.cannery.api.run;

import dev.cannery.api.data.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One output of a source or a transform: fill the row's cells, then emit. */
public interface Output {
    /** The cells to fill, which are the same for every row. */
    Row row();

    /**
     * Whether anything reads the column at this position of the row. A source may leave a cell that nothing reads as it is,
     * but a value that does not fit the column must still make a bad row.
     */
    default boolean isUsed(int column) {
        return true;
    }

    /**
     * Passes the row on. When this returns, the row's cells may be filled again.
     *
     * <p>After a transform emits, the cells that it adds are emptied, so a value never leaks into the next row.
     */
    void emit();

    /**
     * Passes the row on, and states what it was made from. Only for transforms whose lineage is {@code EXPLICIT}, for
     * which a plain {@link #emit()} means that the current input row alone made it.
     *
     * @param contributors the {@linkplain dev.cannery.api.data.Envelope#lineage() lineages} of the input rows, in order
     */
    void emit(List<? extends @Nullable List<String>> contributors);
}
