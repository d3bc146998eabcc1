package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.internal.graph.Operation;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.graph.Vertex;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one copy of a keyed transform whose keys never end. Each result takes the place of the row that led to it. */
final class KeyedStreamTask extends SendingTask implements StreamReceiver {
    private final BackendState state;
    private @Nullable HostedCopy copy;
    private @Nullable Packet last;
    private long accepted;

    KeyedStreamTask(Job job, int segment, TaskResources worker, StateBackend backend, Consumer<Packet> out) {
        super(job, segment, worker, out);
        state = new BackendState(backend);
    }

    @Override
    void start() throws Exception {
        copy = new HostedCopy(this, context -> state, () -> {});
        Operation operation = ((Vertex.Operate) head).operation();
        Schema main = head.inputs().get(0).table().schema();
        List<String> key = operation.ports().inputs().get(0).key().stream()
                .map(name -> name + " " + main.column(main.indexOf(name)).type())
                .toList();
        state.declare(node.name(), operation.type().getSimpleName() + " by " + key);
    }

    @Override
    public void accept(Packet packet) {
        attempt(() -> {
            leaveLastFor(packet);
            clock.follow(packet);
            Row row = copy().input(packet.input());
            for (int at = packet.loadFrom(); at < packet.bytes().length; ) {
                at = copy().load(packet, at);
                try {
                    copy().transform.process(row);
                    accepted += packet.input() == 0 ? 1 : 0;
                } catch (BadRowException e) {
                    copy().host.discard();
                    copy().downstream.reject(row, e);
                }
            }
        });
    }

    /** Ends the last packet's change and swaps its key's state, unless the next goes on with them. */
    private void leaveLastFor(@Nullable Packet next) throws Exception {
        Packet before = last;
        last = next;
        boolean sameKey = before != null && next != null && next.hasKeyOf(before);
        if (before != null && !(sameKey && requireNonNull(next).hasChangeOf(before))) {
            copy().transform.endOfChange();
            copy().downstream.endOfChange();
        }
        if (before != null && !sameKey) {
            copy().transform.flush();
            state.save();
        }
        if (next != null && !sameKey) {
            state.load(next.rowKey());
        }
    }

    @Override
    public void endOfBatch() {
        attempt(() -> {
            leaveLastFor(null);
            copy().host.expectEmitted(accepted);
            copy().downstream.release();
            sendAccounts();
        });
    }

    @Override
    public void end() {
        endOfBatch();
        attempt(() -> {
            copy().clearInputs();
            copy().transform.endOfInput();
            finish();
        });
    }

    private HostedCopy copy() {
        return requireNonNull(copy);
    }
}
