package dev.cannery.codegen.internal.optimize;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Fallibility;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Computes a repeated expression once for each row, within a step and from one step to those that follow: a filter on
 * {@code lower(record.email)} leaves the value for a later {@code set} of it.
 *
 * <p>Each expression gets a number by its form, with a column known by its cell rather than its name. An occurrence is
 * reused if a row cannot reach it without having passed an earlier one of the same number. That one did not fail, or the
 * row would not have come so far; so it does not matter whether the expression can.
 */
final class ShareExpressions implements Rule {
    @Override
    public Plan apply(Plan plan) {
        Search search = new Search();
        Plan marked = Rule.eachStep(plan, search::mark);
        return Rule.eachStep(
                marked, step -> step.withBody((Statement) Trees.rewrite(step.body(), search::unmarkIfUsedOnce)));
    }

    /** One pass over a plan. It marks each first occurrence as shared, in case there will be a second. */
    private static final class Search {
        private final Map<Object, Integer> numbers = new HashMap<>();
        private final Set<Integer> reused = new HashSet<>();

        /** For each edge, the number of each carried column's cell. */
        private final Map<Edge, Map<String, Integer>> cells = new HashMap<>();

        /** For each edge, the forms that each row on it has had computed, and by which occurrence. */
        private final Map<Edge, Map<Integer, Integer>> computed = new HashMap<>();

        private int occurrences;

        Step.Compute mark(Step.Compute step) {
            for (Port port : step.ports()) {
                Map<String, Integer> carried = new HashMap<>();
                for (int i = 0; i < port.columns().size(); i++) {
                    if (port.columns().get(i) instanceof Port.Carried column) {
                        carried.put(port.edge().table().schema().column(i).name(), cell(step.input(), column.from()));
                    }
                }
                cells.put(port.edge(), carried);
            }
            // On a change stream, an old row that was not sent whole may go around a step.
            Map<Integer, Integer> available =
                    step.input().table().changes() ? Map.of() : computed.getOrDefault(step.input(), Map.of());
            return step.withBody((Statement) new Walk(step).mark(step.body(), new HashMap<>(available)));
        }

        Tree unmarkIfUsedOnce(Tree tree) {
            return tree instanceof Expression.Shared shared && !reused.contains(shared.number())
                    ? shared.value()
                    : tree;
        }

        private int cell(Edge edge, String column) {
            Integer carried = cells.getOrDefault(edge, Map.of()).get(column);
            return carried != null ? carried : number(List.of(edge, column));
        }

        private int number(Object form) {
            return numbers.computeIfAbsent(form, unused -> numbers.size());
        }

        /** The walk over one step, in the order in which its code runs. */
        private final class Walk {
            private final Step.Compute step;
            private final Purity purity = new Purity();
            private final Fallibility fallibility;
            private final IdentityHashMap<Tree, Integer> forms = new IdentityHashMap<>();

            Walk(Step.Compute step) {
                this.step = step;
                this.fallibility = new Fallibility(step.body());
            }

            /** Marks a tree, and adds to {@code available} what it is sure to have computed when it ends. */
            Tree mark(Tree tree, Map<Integer, Integer> available) {
                if (tree instanceof Statement.Emit emit) {
                    computed.computeIfAbsent(step.ports().get(emit.output()).edge(), unused -> new HashMap<>(available))
                            .entrySet()
                            .retainAll(available.entrySet());
                }
                if (tree instanceof Expression.Hoisted || Trees.isMadeOnce(tree)) {
                    return tree;
                } else if (!(tree instanceof Expression value && purity.isWorthSharing(value))) {
                    return markParts(tree, available);
                } else if (available.containsKey(form(value))) {
                    int first = requireNonNull(available.get(form(value)));
                    reused.add(first);
                    return new Expression.Reused(first, value);
                } else {
                    Expression marked = (Expression) markParts(value, available);
                    available.put(form(value), ++occurrences);
                    return new Expression.Shared(occurrences, marked);
                }
            }

            private Tree markParts(Tree tree, Map<Integer, Integer> available) {
                Iterator<Boolean> certain = certainParts(tree).iterator();
                return Trees.mapParts(tree, part -> mark(part, certain.next() ? available : new HashMap<>(available)));
            }

            /** For each part of a node, whether a row that gets past it has evaluated that part, and without a failure. */
            private List<Boolean> certainParts(Tree tree) {
                List<Tree> parts = Trees.parts(tree);
                IntPredicate certain;
                if (tree instanceof Statement.If
                        || tree instanceof Expression.Conditional
                        || tree instanceof Expression.Coalesce) {
                    certain = part -> part == 0;
                } else if (tree instanceof Expression.Logic) {
                    // A later operand that decides absorbs the first one's failure.
                    certain = part -> part == 0 && !fallibility.mayFail(parts.get(0));
                } else if (tree instanceof Expression.Let) {
                    certain = part -> part == 1;
                } else {
                    certain = part -> evaluatesAllParts(tree);
                }
                return IntStream.range(0, parts.size()).mapToObj(certain::test).toList();
            }

            /** The number of a tree's form, in which each part stands as its own number. */
            private int form(Tree tree) {
                Integer form = forms.get(tree);
                if (form == null) {
                    form = tree instanceof Expression.Read read
                            ? cell(step.input(), read.column().name())
                            : number(Trees.mapParts(tree, this::standIn));
                    forms.put(tree, form);
                }
                return form;
            }

            private Tree standIn(Tree part) {
                return part instanceof Expression.Literal || part instanceof Expression.Local
                        ? part
                        : new Expression.Local("#" + form(part), Type.JSON);
            }
        }
    }

    private static boolean evaluatesAllParts(Tree tree) {
        return tree instanceof Statement.Block
                || tree instanceof Statement.Write
                || tree instanceof Statement.Declare
                || tree instanceof Statement.Assign
                || tree instanceof Expression.Call
                || tree instanceof Expression.Arithmetic
                || tree instanceof Expression.Compare
                || tree instanceof Expression.Member
                || tree instanceof Expression.Cast
                || tree instanceof Expression.Not
                || tree instanceof Expression.IsNull
                || tree instanceof Expression.Size
                || tree instanceof Expression.Index;
    }
}
