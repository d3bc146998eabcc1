package dev.cannery.state.internal;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.run.TransformHost;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.transform.OldRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps both tables, and at the end of each source change emits every parent that it touched: as it was, then as it is.
 *
 * <p>Rows are applied by key, and a parent's old row comes from the state. So changes that are replayed after a crash,
 * or over a later snapshot, lead to the same end.
 */
public final class ChangeNest implements Transform, StateBackend.Keeper {
    private final TransformContext context;
    private final Side parents;
    private final Side children;
    private final Output output;
    private final Cell target;
    private final RowPacker packer;
    private final boolean bounded;
    private final @Nullable Journal journal;
    private final Buffer buffer = new Buffer(1 << 10);
    private final List<@Nullable List<String>> contributors = new ArrayList<>();
    /** By key, the parents that the current change touches, each with the packed rows that the sinks may hold of it. */
    private final Map<ByteBuffer, List<byte[]>> touched = new LinkedHashMap<>();

    private @Nullable Instant eventTime;

    /** Fills {@code as} with all children if it is an array, and with the one of the last key if it is a struct. */
    public ChangeNest(
            TransformContext context, Table into, List<String> intoBy, Table from, List<String> fromBy, Column as)
            throws IOException {
        StateBackend backend = StateBackend.ofEngine(context).orElseGet(() -> StateFileStore.of(context));
        backend.declare(
                context.node(),
                layout(into, intoBy) + " with " + layout(from, fromBy) + " as "
                        + (as.type().kind() == Kind.ARRAY ? "array " : "object ") + as.name());
        this.context = context;
        this.parents = new Side(backend, sideNames(context.node()).get(0), context.input(), into.key(), intoBy);
        this.children = new Side(backend, sideNames(context.node()).get(1), context.input("from"), from.key(), fromBy);
        this.output = context.output();
        this.target = output.row().cell(as);
        this.packer = new RowPacker(output.row());
        this.bounded = into.bounded() && from.bounded();
        Optional<Path> folder = context.stateFolder();
        this.journal = bounded || folder.isEmpty()
                ? null
                : StateFileStore.of(context)
                        .journal(context.node(), folder.get().resolve("journal"));
        if (backend instanceof StateFileStore store) {
            store.offer(context.node(), List.of(parents, children));
        }
    }

    static List<String> sideNames(String node) {
        return List.of("parents of " + node, "children of " + node);
    }

    private static String layout(Table table, List<String> by) {
        return "(" + table.schema() + ") key " + table.key() + " by " + by;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An input is known by its cells.
    public void process(Row input) {
        boolean isParent = input == parents.row;
        Side side = isParent ? parents : children;
        if (!side.hasKey()) {
            OldRows.requireWhole(input.envelope(), context.node());
        }
        eventTime = input.envelope().eventTime();
        // Touching a parent overwrites the cells.
        byte[] key = side.packedKey();
        byte[] match = side.match();
        byte[] packed = input.envelope().kind().isOld() ? null : side.packed();
        if (isParent) {
            touch(key);
        } else {
            touchParentsOf(children.matchOf(key));
            touchParentsOf(packed == null ? null : match);
        }
        side.remove(key);
        if (packed != null) {
            side.put(match, key, packed);
        }
    }

    private void touchParentsOf(byte @Nullable [] match) {
        if (match != null) {
            parents.forEachOf(match, (key, row) -> touch(key));
        }
    }

    private List<byte[]> touch(byte[] key) {
        return touched.computeIfAbsent(ByteBuffer.wrap(key), unused -> {
            List<byte[]> held = new ArrayList<>(1);
            assemble(key).ifPresent(held::add);
            return held;
        });
    }

    /** The packed output row of the parent with this key, as things stand. */
    private Optional<byte[]> assemble(byte[] key) {
        byte[] match = parents.matchOf(key);
        if (match == null) {
            return Optional.empty();
        }
        parents.load(parents.get(match, key));
        contributors.clear();
        contribute(parents.row);
        target.clear();
        if (target instanceof ArrayCell array) {
            array.setEmpty();
        }
        children.forEachOf(match, (childKey, child) -> embed(child));
        if (context.needsLineage()) {
            output.row().envelope().setLineage(TransformHost.union(contributors));
        }
        buffer.setLength(0);
        packer.pack(buffer);
        return Optional.of(Arrays.copyOf(buffer.array(), buffer.length()));
    }

    private void embed(byte[] child) {
        children.load(child);
        StructCell struct;
        if (target instanceof ArrayCell array) {
            struct = (StructCell) array.add();
        } else {
            struct = (StructCell) target;
            contributors
                    .subList(Math.min(1, contributors.size()), contributors.size())
                    .clear();
        }
        struct.setEmpty();
        for (int i = 0; i < struct.size(); i++) {
            struct.field(i).copyFrom(children.row.cell(i));
        }
        contribute(children.row);
    }

    private void contribute(Row row) {
        if (context.needsLineage()) {
            contributors.add(row.envelope().lineage());
        }
    }

    /** All old rows go before any new one, so that a key which one parent gives up is free for another. */
    @Override
    public void endOfChange() throws IOException {
        if (journal != null) {
            journal.takeDoubts()
                    .forEach(doubt -> touch(doubt.key().array()).add(doubt.row().array()));
        }
        List<Runnable> newRows = new ArrayList<>();
        for (Map.Entry<ByteBuffer, List<byte[]>> parent : touched.entrySet()) {
            byte[] key = parent.getKey().array();
            List<byte[]> olds = parent.getValue();
            Optional<byte[]> now = assemble(key);
            if (journal != null && (now.isPresent() || !olds.isEmpty())) {
                journal.add(key, now.orElseGet(() -> olds.get(0)));
            }
            for (byte[] old : olds) {
                emit(old, now.isPresent() ? RowKind.UPDATE_BEFORE : RowKind.DELETE);
            }
            now.ifPresent(row -> newRows.add(() -> emit(row, olds.isEmpty() ? RowKind.INSERT : RowKind.UPDATE_AFTER)));
        }
        touched.clear();
        newRows.forEach(Runnable::run);
    }

    private void emit(byte[] packed, RowKind kind) {
        packer.unpack(packed, 0);
        output.row().envelope().setKind(kind);
        output.row().envelope().setEventTime(eventTime);
        output.emit();
    }

    @Override
    public void endOfInput() throws IOException {
        endOfChange();
        children.forEachWithout(parents, (key, child) -> {
            context.count("children without a parent", 1);
            if (bounded) {
                children.load(child);
                children.row.envelope().setKind(RowKind.INSERT);
                context.output("unmatched").emit();
            }
        });
    }
}
