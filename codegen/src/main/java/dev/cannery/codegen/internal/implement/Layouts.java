package dev.cannery.codegen.internal.implement;

import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.plan.Algorithm;
import dev.cannery.codegen.internal.plan.HeldRow;
import dev.cannery.codegen.internal.plan.Step;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Says for which operators the build writes the code that packs their rows and keys. */
final class Layouts {
    /** The JIT would take longer over the code for a wider row than a loop over its columns loses. */
    private static final int MOST_COLUMNS = 48;

    private Layouts() {}

    static IdentityHashMap<Step, List<HeldRow>> of(IdentityHashMap<Step, Algorithm> algorithms) {
        IdentityHashMap<Step, List<HeldRow>> layouts = new IdentityHashMap<>();
        algorithms.forEach((step, algorithm) -> {
            List<Schema> inputs =
                    step.inputs().stream().map(edge -> edge.table().schema()).toList();
            if (algorithm.takesLayouts() && inputs.stream().allMatch(schema -> schema.size() <= MOST_COLUMNS)) {
                layouts.put(
                        step,
                        IntStream.range(0, inputs.size())
                                .mapToObj(input -> new HeldRow(inputs.get(input), key((Step.Hosted) step, input)))
                                .toList());
            }
        });
        return layouts;
    }

    /** A sort is not keyed, and names its columns in the arguments of its runtime. */
    private static List<HeldRow.KeyPart> key(Step.Hosted step, int input) {
        boolean sorts = Runtimes.isSort(step);
        List<?> columns = sorts
                ? (List<?>) step.runtime().arguments().get(0)
                : step.intake().get(input).key();
        List<?> descending = sorts ? (List<?>) step.runtime().arguments().get(1) : List.of();
        return columns.stream()
                .map(column -> new HeldRow.KeyPart((String) column, descending.contains(column)))
                .toList();
    }
}
