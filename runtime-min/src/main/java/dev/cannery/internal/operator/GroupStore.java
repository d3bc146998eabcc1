package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entry;
import org.jspecify.annotations.Nullable;

/** The store of a copy in one process, where a row's place is its number in the input. */
final class GroupStore extends OneKeyStore {
    static final long NONE = -1;

    /** The current row's position in the input, which is held with it. */
    long position;
    /** The position of the held row that a pass has just put back, or {@link #NONE} once that pass is over. */
    long replayed = NONE;

    private final OperatorEnvironment environment;

    GroupStore(OperatorEnvironment environment) {
        super(environment.spill);
        this.environment = environment;
    }

    @Override
    protected RowPacker packer(Row cells) {
        return environment.packer(cells);
    }

    @Override
    protected void writePlace(Buffer out) {
        Entry.writeNumberKey(out, position);
    }

    @Override
    protected void replay(@Nullable Entry entry) {
        replayed = entry == null ? NONE : entry.keyWord(0);
    }
}
