package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.internal.store.spill.Entry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one copy of a keyed transform, a key at a time. Each result takes the place of the row that led to it, and those
 * of a key's end follow all others, as {@link Transform#endOfKey()} promises.
 */
final class KeyedTask extends SendingTask implements Receiver {
    private static final int DURING_KEY = 0;
    private static final int AT_END_OF_KEY = 1;

    /** Whether results stay in the source change of their row, and so among the rows of other branches. */
    private final boolean stream;
    /** For each input, the key's first good row, in the order in which they came. */
    private final Map<Integer, Packet> firstRows = new LinkedHashMap<>();

    private @Nullable HostedCopy copy;
    private @Nullable KeyState state;
    private boolean atEnd;
    private long accepted;

    KeyedTask(Job job, int segment, TaskResources worker, Consumer<Packet> out) {
        super(job, segment, worker, out);
        stream = head.inputs().stream()
                .anyMatch(flow -> flow.table().changes() || !flow.table().bounded());
    }

    @Override
    void start() throws Exception {
        state = new KeyState(fragment.context(node));
        copy = new HostedCopy(this, context -> state(), this::placeResult);
    }

    @Override
    public void accept(Packet packet) {
        attempt(() -> {
            leaveLastFor(packet);
            state().current = packet;
            copy().load(packet, packet.loadFrom());
            Row row = copy().input(packet.input());
            try {
                copy().transform.process(row);
                accepted += packet.input() == 0 ? 1 : 0;
                firstRows.putIfAbsent(packet.input(), packet);
            } catch (BadRowException e) {
                reject(row, e);
            }
        });
    }

    /** Ends the last packet's change and its key, unless the next goes on with them. */
    private void leaveLastFor(@Nullable Packet next) throws Exception {
        Packet last = state().current;
        if (last == null) {
            return;
        }
        boolean sameKey = next != null && next.hasKeyOf(last);
        if (stream && !(sameKey && requireNonNull(next).hasChangeOf(last))) {
            copy().transform.endOfChange();
            copy().downstream.endOfChange();
        }
        if (!sameKey) {
            endKey();
        }
    }

    private void endKey() throws Exception {
        if (!firstRows.isEmpty()) {
            copy().clearInputs();
            firstRows.values().forEach(first -> copy().load(first, first.loadFrom()));
            state().replayed = null;
            atEnd = true;
            try {
                copy().transform.endOfKey();
            } catch (BadRowException e) {
                reject(copy().input(0), e);
            }
            atEnd = false;
            firstRows.clear();
        }
        state().clear();
    }

    private void reject(Row row, BadRowException cause) {
        copy().host.discard();
        placeResult();
        copy().downstream.reject(row, cause);
    }

    private void placeResult() {
        Packet cause = atEnd ? firstRows.values().iterator().next() : requireNonNull(state().current);
        Entry replayed = state().replayed;
        if (stream && !atEnd) {
            clock.follow(cause);
            return;
        }
        Buffer prefix = clock.set(segment.index());
        prefix.append(atEnd ? AT_END_OF_KEY : DURING_KEY);
        if (atEnd && replayed != null) {
            prefix.append(replayed.array(), replayed.keyFrom(), replayed.keyLength());
        } else {
            prefix.append(cause.bytes(), cause.placeFrom(), cause.orderTo() - cause.placeFrom());
        }
    }

    @Override
    public void end() {
        attempt(() -> {
            leaveLastFor(null);
            copy().clearInputs();
            copy().transform.endOfInput();
            copy().host.expectEmitted(accepted);
            copy().downstream.release();
            finish();
        });
    }

    private HostedCopy copy() {
        return requireNonNull(copy);
    }

    private KeyState state() {
        return requireNonNull(state);
    }
}
