package dev.cannery.internal.run.verify;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.Execution;
import dev.cannery.internal.run.Failures;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does {@code --verify}: {@link Verifier}s take the place of a run's sinks, and in the end report what differs. */
public final class Verification {
    private static final int SHOWN = 10;

    private final Map<Verifier, String> verifiers = new LinkedHashMap<>();
    private final List<String> first = new ArrayList<>();
    private long count;

    private Verification() {}

    /**
     * Called when the run's sinks have been constructed, before they open.
     *
     * @param out gets a line for each key that differs
     * @return what to run after the last row; it throws if any key differs
     */
    public static Runnable replaceSinks(Execution run, @Nullable PrintStream out) {
        Verification verification = new Verification();
        for (Vertex vertex : run.graph.vertices()) {
            if (vertex instanceof Vertex.Write write) {
                String node = write.node().name();
                Verifier verifier =
                        new Verifier(run.context(node), write.inputs().get(0).table(), run.sinks.of(write));
                verification.verifiers.put(verifier, node);
                run.sinks.add(write, verifier);
            }
        }
        return () -> verification.compare(out, run.arguments);
    }

    private void compare(@Nullable PrintStream out, Arguments arguments) {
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
