package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.operator.OneKeyStore;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.pack.Varints;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Spill;
import dev.cannery.internal.text.Buffer;
import org.jspecify.annotations.Nullable;

/** The store of a copy on an engine, where a row's place is its parcel's. */
final class KeyState extends OneKeyStore {
    /** The parcel of the row in hand. */
    @Nullable
    Parcel current;

    /** The held row that a pass has just put back, until that pass is over. The entry's key is its place. */
    @Nullable
    Entry replayed;

    KeyState(RunContext context) {
        super(Spill.of(context));
    }

    @Override
    protected RowPacker packer(Row cells) {
        return new RowPacker(cells);
    }

    @Override
    protected void writePlace(Buffer out) {
        Parcel cause = requireNonNull(current);
        Varints.write(out, cause.orderTo() - cause.placeFrom());
        out.append(cause.bytes(), cause.placeFrom(), cause.orderTo() - cause.placeFrom());
    }

    @Override
    protected void replay(@Nullable Entry entry) {
        replayed = entry;
    }
}
