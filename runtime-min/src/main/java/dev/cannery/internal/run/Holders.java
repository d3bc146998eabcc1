package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.ResyncPlan;
import dev.cannery.internal.graph.Vertex;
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

/** The nodes of a run that hold tables for its change streams, as the {@link ResyncPlan} lists them. */
final class Holders {
    final List<Mirror> mirrors = new ArrayList<>();
    final Map<ResyncPlan.Holder, TableDigest> lookedUp = new LinkedHashMap<>();

    /** The targets that are known only by a {@link KeyLog}, each with a text that differs for another log. */
    final Map<ResyncPlan.Holder, String> logged = new HashMap<>();

    private final Run run;
    private final Map<List<Object>, Mirror> byInput = new HashMap<>();
    private final Map<List<Object>, TableDigest> digestsByInput = new HashMap<>();
    private final Map<KeyLog, String> logs = new LinkedHashMap<>();

    Holders(Run run) {
        this.run = run;
    }

    /** Called before the first writer of a vertex is made, once its sink or operator exists. */
    Sink.Writer writer(Vertex vertex, int input, Row row, Sink.Refusals refusals, Writers writers) throws Exception {
        List<Object> place =
                List.of(vertex.nodes().get(0).name(), vertex.inputs().get(input));
        Mirror mirror = byInput.get(place);
        if (mirror != null) {
            return mirror.watch(writers.make(mirror.counting(refusals)), row);
        }
        TableDigest digest = digestsByInput.get(place);
        return digest == null ? writers.make(refusals) : digest.watch(writers.make(refusals), row);
    }

    /** Makes the writer that a sink or an operator has of its own. */
    interface Writers {
        Sink.Writer make(Sink.Refusals refusals) throws Exception;
    }

    /** Adds those of a vertex's inputs that the plan lists. Called once its sink or operator exists, sinks first and then operators from the last. */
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
                    digestsByInput.put(List.of(node, flow), lookedUp.get(holder));
                } else if (flow.table().bounded() || run.canResyncAny(holder.feeds())) {
                    Mirror mirror = new Mirror(run, holder, vertex, input, contents(holder, vertex, input));
                    byInput.put(List.of(node, flow), mirror);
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
        NodeContext context = new NodeContext(run, holder.node());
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
