package dev.cannery.flink.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.internal.function.Values;
import dev.cannery.internal.graph.StateBackend;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * A state backend in Flink's keyed state, with no class of Cannery's in it. A subtask may use only the keys that it owns: those of
 * its packets, or any if it is the operator's only one.
 */
final class FlinkStateBackend implements StateBackend {
    private final KeyedStateBackend<String> backend;
    private final StateDeclarations declarations;

    FlinkStateBackend(KeyedStateBackend<String> backend, StateDeclarations declarations) {
        this.backend = backend;
        this.declarations = declarations;
    }

    /** Bytes as a key for Flink, whose hash is the same in every process and which sorts as they do. */
    static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    static void change(ThrowingRunnable<Exception> access) {
        ThrowingRunnable.unchecked(access).run();
    }

    private static <T extends @Nullable Object> T read(SupplierWithException<T, Exception> access) {
        try {
            return access.get();
        } catch (Exception e) {
            throw new FlinkRuntimeException(e);
        }
    }

    @Override
    public void declare(String node, String layout) {
        declarations.declare("node '" + node + "'", layout);
    }

    private <S extends State> S state(StateDescriptor<S, ?> descriptor) {
        return read(() ->
                backend.getPartitionedState(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor));
    }

    private <S extends State> S at(byte[] key, S state) {
        backend.setCurrentKey(text(key));
        return state;
    }

    @Override
    public Values values(String name) {
        ValueState<byte[]> state = state(new ValueStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE));
        return new Values() {
            @Override
            public byte @Nullable [] get(byte[] key) {
                return read(at(key, state)::value);
            }

            @Override
            public void put(byte[] key, byte[] value) {
                change(() -> at(key, state).update(value));
            }

            @Override
            public byte @Nullable [] remove(byte[] key) {
                byte[] value = get(key);
                state.clear();
                return value;
            }

            @Override
            public void forEach(Visitor visitor) {
                try (Stream<String> keys = backend.getKeys(name, VoidNamespace.INSTANCE)) {
                    keys.sorted()
                            .map(FlinkStateBackend::bytes)
                            .forEach(key -> visitor.visit(key, requireNonNull(get(key))));
                }
            }
        };
    }

    @Override
    public Groups groups(String name) {
        MapState<String, byte[]> state =
                state(new MapStateDescriptor<>(name, StringSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
        return new Groups() {
            @Override
            public byte @Nullable [] get(byte[] group, byte[] key) {
                return read(() -> at(group, state).get(text(key)));
            }

            @Override
            public void put(byte[] group, byte[] key, byte[] value) {
                change(() -> at(group, state).put(text(key), value));
            }

            @Override
            public void remove(byte[] group, byte[] key) {
                change(() -> at(group, state).remove(text(key)));
            }

            @Override
            public boolean isEmpty(byte[] group) {
                return read(at(group, state)::isEmpty);
            }

            @Override
            public void forEach(byte[] group, Visitor visitor) {
                Map<String, byte[]> sorted = new TreeMap<>();
                read(at(group, state)::entries).forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
                sorted.forEach((key, value) -> visitor.visit(bytes(key), value));
            }
        };
    }
}
