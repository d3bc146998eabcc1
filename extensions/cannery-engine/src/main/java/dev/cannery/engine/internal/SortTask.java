package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.operator.Sort;
import dev.cannery.internal.store.pack.KeyPacker;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Sort} without sorting: it puts each row's key first in its order, and the next shuffle does the rest. */
final class SortTask extends SendingTask implements Receiver {
    private @Nullable HostedCopy copy;
    private @Nullable KeyPacker key;

    SortTask(Job job, int segment, TaskResources worker, Consumer<Packet> out) {
        super(job, segment, worker, out);
    }

    @Override
    void start() throws Exception {
        copy = new HostedCopy(this, KeyState::new, () -> {});
        key = ((Sort) copy.transform).key(copy.input(0));
    }

    @Override
    public void accept(Packet packet) {
        attempt(() -> {
            HostedCopy sort = requireNonNull(copy);
            for (int at = packet.loadFrom(); at < packet.bytes().length; ) {
                at = sort.load(packet, at);
                Buffer prefix = clock.set(segment.index());
                requireNonNull(key).pack(prefix);
                prefix.append(packet.bytes(), packet.orderFrom(), packet.orderTo() - packet.orderFrom());
                sort.host.output().emit();
                if (layout.hasChanges()) {
                    sort.downstream.endOfChange();
                }
            }
        });
    }

    @Override
    public void end() {
        attempt(() -> {
            requireNonNull(copy).downstream.release();
            finish();
        });
    }
}
