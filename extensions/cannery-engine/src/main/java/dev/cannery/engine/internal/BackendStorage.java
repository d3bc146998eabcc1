package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.operator.KeyStorage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the state of a stream's keys in an engine's state backend. Saved state has these names and keys. */
final class BackendStorage implements KeyStorage {
    private final StateBackend backend;
    private final StateBackend.Values heads;
    private final Buffer scratch = new Buffer(16);
    private byte[] key = {};

    BackendStorage(StateBackend backend) {
        this.backend = backend;
        this.heads = backend.values("heads");
    }

    @Override
    public byte @Nullable [] select(byte[] bytes, int keyFrom, int keyTo) {
        key = Arrays.copyOfRange(bytes, keyFrom, keyTo);
        return heads.get(key);
    }

    @Override
    public void putHead(byte[] head) {
        heads.put(key, head);
    }

    @Override
    public PackedList list(int number) {
        StateBackend.Groups rows = backend.groups("list " + number);
        return new PackedList() {
            @Override
            public void add(long index, byte[] row) {
                rows.put(key, bytes(index), row);
            }

            @Override
            public byte[] get(long index) {
                return requireNonNull(rows.get(key, bytes(index)));
            }

            @Override
            public void clear(long size) {
                for (long index = 0; index < size; index++) {
                    rows.remove(key, bytes(index));
                }
            }
        };
    }

    private byte[] bytes(long index) {
        SequenceClock.append(scratch, index);
        return scratch.take();
    }
}
