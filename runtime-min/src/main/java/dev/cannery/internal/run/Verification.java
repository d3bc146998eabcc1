package dev.cannery.internal.run;

import dev.cannery.api.run.Resyncable;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.UsageException;
import dev.cannery.internal.graph.Vertex;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run under {@code --verify}: its sources give their tables once, and {@link Verifier}s take the place of its sinks. */
final class Verification {
    private static final int SHOWN = 10;

    private final Map<Verifier, String> verifiers = new LinkedHashMap<>();
    private final List<String> first = new ArrayList<>();
    private long count;

    void prepare(Vertex.Read vertex, Source<?> source) {
        if (source instanceof Resyncable resyncable) {
            resyncable.readOnce();
        } else if (!vertex.isBounded()) {
            throw new UsageException("--verify needs the present rows of every source, and '"
                    + vertex.node().name() + "' cannot give them");
        }
    }

    Sink replace(Vertex.Write vertex, RunContext context, Sink sink) {
        Verifier verifier = new Verifier(context, vertex.inputs().get(0).table(), sink);
        verifiers.put(verifier, context.node());
        return verifier;
    }

    void requireATarget() {
        if (verifiers.keySet().stream().noneMatch(Verifier::canCompare)) {
            throw new UsageException("--verify needs a sink with a key that can be read back, such as a jdbc upsert");
        }
    }

    /** Reports every difference, and fails if there is one. */
    void finish(@Nullable PrintStream out, Arguments arguments) {
        verifiers.forEach((verifier, node) -> {
            try {
                verifier.compare(line -> {
                    if (out != null) {
                        out.println(arguments.hide(line));
                    }
                    if (count++ < SHOWN) {
                        first.add(line);
                    }
                });
            } catch (Exception e) {
                throw Failures.of(node, e);
            }
        });
        if (count > 0) {
            throw new RunException(count + (count == 1 ? " key differs" : " keys differ")
                    + " from what the sources give now; --resync repairs the target of a cdc source\n  "
                    + String.join("\n  ", first) + (count > SHOWN ? "\n  ..." : ""));
        }
    }
}
