package dev.cannery.internal.run.resync;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.ResyncPlan;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Execution;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.NodeContext;
import dev.cannery.internal.run.state.DurableState;
import dev.cannery.internal.store.spill.Spill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Watches the inputs of the nodes that keep a table's rows (targets, nests and lookups), as the {@link ResyncPlan} lists
 * them.
 */
final class Holders {
    final List<Mirror> mirrors = new ArrayList<>();
    final Map<ResyncPlan.Holder, TableDigest> lookedUp = new LinkedHashMap<>();

    /** The targets that are known only by a {@link KeyLog}, each with a text that differs for another log. */
    final Map<ResyncPlan.Holder, String> logged = new HashMap<>();

    private final Execution run;
    private final IntPredicate canResync;
    private final Map<List<Object>, Mirror> byInput = new HashMap<>();
    private final Map<List<Object>, TableDigest> digestsByInput = new HashMap<>();
    private final Map<KeyLog, String> logs = new LinkedHashMap<>();

    /** @param canResync whether the feed of this number can be read again */
    Holders(Execution run, IntPredicate canResync) {
        this.run = run;
        this.canResync = canResync;
    }

    private static List<Object> identity(Vertex vertex, int input) {
        return List.of(vertex.nodes().get(0).name(), vertex.inputs().get(input));
    }

    Sink.Refusals watch(Vertex vertex, int input, Sink.Refusals refusals) {
        Mirror mirror = byInput.get(identity(vertex, input));
        return mirror == null ? refusals : mirror.counting(refusals);
    }

    Sink.Writer watch(Vertex vertex, int input, Row row, Sink.Writer writer) {
        Mirror mirror = byInput.get(identity(vertex, input));
        TableDigest digest = digestsByInput.get(identity(vertex, input));
        return mirror != null ? mirror.watch(writer, row) : digest != null ? digest.watch(writer, row) : writer;
    }

    /** Adds those of a vertex's inputs that the plan lists. */
    void add(Vertex vertex) throws IOException {
        String node = vertex.nodes().get(0).name();
        for (int input = 0; input < vertex.inputs().size(); input++) {
            Flow flow = vertex.inputs().get(input);
            List<ResyncPlan.Holder> planned = run.graph.resyncs().holders().stream()
                    .filter(holder -> holder.node().equals(node)
                            && holder.table().equals(flow.table().name()))
                    .toList();
            for (ResyncPlan.Holder holder : planned) {
                if (holder.kind() == ResyncPlan.Kind.LOOKED_UP) {
                    lookedUp.put(holder, new TableDigest());
                    digestsByInput.put(identity(vertex, input), lookedUp.get(holder));
                } else if (flow.table().bounded() || holder.feeds().stream().anyMatch(canResync::test)) {
                    Mirror mirror = new Mirror(run, holder, vertex, input, contents(holder, vertex, input));
                    byInput.put(identity(vertex, input), mirror);
                    mirrors.add(0, mirror);
                }
            }
        }
    }

    private Sink.Contents contents(ResyncPlan.Holder holder, Vertex vertex, int input) throws IOException {
        if (holder.kind() == ResyncPlan.Kind.NESTED) {
            return requireNonNull(run.resources.find(DurableState.class, DurableState.FILE))
                    .contents(holder.node(), input);
        }
        Optional<Sink.Contents> own = run.sinks.of(vertex).contents();
        if (own.isPresent()) {
            return own.get();
        }
        RunContext context = run.context(holder.node());
        Optional<Path> folder = context.stateFolder();
        Path file = folder.isPresent()
                ? folder.get().resolve(NodeContext.fileName(holder.table()) + ".keys")
                : Files.createTempFile("cannery-", ".keys");
        if (folder.isEmpty()) {
            run.resources.add(holder.node(), () -> Files.delete(file));
        }
        KeyLog log = new KeyLog(
                file, Spill.of(context), vertex.inputs().get(input).table().schema(), holder.key());
        logs.put(run.resources.add(holder.node(), log), holder.node());
        logged.put(holder, holder.node() + ": " + log.layout());
        return log;
    }

    /** Called before the sinks commit. */
    void prepare() {
        logs.forEach((log, node) -> {
            try {
                log.force();
            } catch (IOException e) {
                throw Failures.of(node, e);
            }
        });
    }

    /** Called after the sinks have committed. */
    void committed() {
        logs.forEach((log, node) -> {
            try {
                log.committed();
            } catch (Exception e) {
                throw Failures.of(node, e);
            }
        });
    }
}
