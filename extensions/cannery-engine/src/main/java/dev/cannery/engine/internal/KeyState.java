package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.operator.OneKeyStore;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import org.jspecify.annotations.Nullable;

/** The store of a copy on an engine, where a row's place is its packet's. */
final class KeyState extends OneKeyStore {
    /** The packet of the row in hand. */
    @Nullable
    Packet current;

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
        Packet cause = requireNonNull(current);
        Varints.write(out, cause.orderTo() - cause.placeFrom());
        out.append(cause.bytes(), cause.placeFrom(), cause.orderTo() - cause.placeFrom());
    }

    @Override
    protected void replay(@Nullable Entry entry) {
        replayed = entry;
    }
}
