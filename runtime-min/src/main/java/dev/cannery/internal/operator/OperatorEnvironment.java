package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.StateStore;
import dev.cannery.api.run.Transform;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.TransformHost;
import dev.cannery.internal.store.pack.OriginTable;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Spill;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What all the copies of one operator's transform share. It constructs them, and closing it closes them all. */
public final class OperatorEnvironment implements AutoCloseable {
    final OperatorContext context;
    final Ports ports;
    final Spill spill;
    final HeapWatch heap = new HeapWatch();

    private final Vertex.Operate vertex;
    private final @Nullable OriginTable origins;
    private final List<Transform> runtimes = new CopyOnWriteArrayList<>();

    /** @param origins shortens packed rows; null if they must be readable in another process */
    public OperatorEnvironment(Vertex.Operate vertex, OperatorContext context, @Nullable OriginTable origins) {
        this.origins = origins;
        this.vertex = vertex;
        this.context = context;
        this.ports = vertex.operation().ports();
        this.spill = Spill.of(context);
    }

    int inputs() {
        return vertex.inputs().size();
    }

    Table input(int input) {
        return vertex.inputs().get(input).table();
    }

    List<String> key(int input) {
        return ports.inputs().get(input).key();
    }

    boolean isFirst(int input) {
        return ports.inputs().get(input).first();
    }

    /** Whether results must flow as rows arrive, because an input has changes or no end. */
    public boolean isStream() {
        for (Flow flow : vertex.inputs()) {
            if (flow.table().changes() || !flow.table().bounded()) {
                return true;
            }
        }
        return false;
    }

    RowPacker packer(Row row) {
        return new RowPacker(row, origins);
    }

    /**
     * Constructs and opens a copy of the runtime, with input cells and a store of its own.
     *
     * @param storage for the state of keys that may come again; null if each key's rows come together
     */
    public TransformInstance open(int number, @Nullable KeyStorage storage) {
        KeyedStore store = new KeyedStore(this, storage);
        List<Row> inputs = new ArrayList<>();
        for (Flow flow : vertex.inputs()) {
            inputs.add(new Row(flow.table().schema()));
        }
        TransformHost host = new TransformHost(context, ports, inputs, number) {
            @Override
            public StateStore store() {
                return store;
            }
        };
        try {
            Transform runtime = (Transform) vertex.operation().runtime().make(host);
            runtimes.add(runtime);
            runtime.open();
            return new TransformInstance(this, inputs, host, store, runtime);
        } catch (Exception e) {
            RuntimeException failure =
                    e instanceof RuntimeException same ? same : new RunException(Failures.describe(e), e);
            try {
                close();
            } catch (Exception later) {
                failure.addSuppressed(later);
            }
            throw failure;
        }
    }

    @Override
    public synchronized void close() throws Exception {
        Exception failure = null;
        while (!runtimes.isEmpty()) {
            try {
                runtimes.remove(0).close();
            } catch (Exception e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
