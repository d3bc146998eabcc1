package dev.cannery.codegen.internal.plan.tree;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Follows a step's inputs (columns, clocks, chance and the envelope) through its variables and branches. */
final class Influences {
    private static final String RETURN = "";

    private final Map<String, Set<Expression>> variables = new HashMap<>();
    private final Map<String, Set<Expression>> exits = new HashMap<>();
    private final Map<String, Set<Expression>> columns = new LinkedHashMap<>();
    private final Map<String, Integer> writes = new HashMap<>();
    private final Set<Expression> rows = new LinkedHashSet<>();
    private boolean grew;

    Influences(Statement step) {
        Trees.writes(step).forEach(write -> writes.merge(write.column().name(), 1, Integer::sum));
        do { // A loop carries an influence backwards, so go on until nothing is new.
            grew = false;
            visit(step, Set.copyOf(of(exits, RETURN)));
        } while (grew);
    }

    Map<String, Set<Expression>> onColumns() {
        return columns;
    }

    Set<Expression> onRows() {
        return rows;
    }

    /** The inputs of a tree's value. {@code control} holds those that decide whether it runs at all. */
    private Set<Expression> visit(Tree tree, Set<Expression> control) {
        if (tree instanceof Statement statement) {
            run(statement, control);
            return Set.of();
        }
        Set<Expression> inputs = new LinkedHashSet<>();
        if (tree instanceof Expression.Read || Trees.isUnsteady(tree)) {
            inputs.add((Expression) tree);
        } else if (tree instanceof Expression.Local local) {
            inputs.addAll(of(variables, local.name()));
        } else if (tree instanceof Expression.Conditional conditional) {
            inputs.addAll(visit(conditional.condition(), control));
            Set<Expression> inner = union(control, inputs);
            return union(inputs, union(visit(conditional.then(), inner), visit(conditional.otherwise(), inner)));
        }
        for (Tree part : Trees.parts(tree)) {
            inputs.addAll(visit(part, control));
        }
        if (tree instanceof Expression.Let let) {
            add(variables, let.variable().name(), inputs);
        } else if (tree instanceof Expression.Bind bind) {
            add(variables, bind.variable().name(), inputs);
        } else if (tree instanceof Expression.Collect collect) {
            add(variables, collect.element().name(), inputs);
        } else if (tree instanceof Expression.Quantify quantify) {
            add(variables, quantify.element().name(), inputs);
        }
        return inputs;
    }

    private void run(Statement statement, Set<Expression> control) {
        if (statement instanceof Statement.Write write) {
            String name = write.column().name();
            Set<Expression> inputs = visit(write.value(), control);
            // A branch chooses a column's value only if another place writes it too.
            add(columns, name, writes.getOrDefault(name, 0) > 1 ? union(inputs, control) : inputs);
        } else if (statement instanceof Statement.Emit) {
            rows.addAll(control);
        } else if (statement instanceof Statement.If branch) {
            Set<Expression> inner = union(control, visit(branch.condition(), control));
            run(branch.then(), inner);
            run(branch.otherwise(), inner);
        } else if (statement instanceof Statement.ForEach loop) {
            Set<Expression> range = visit(loop.array(), control);
            add(variables, loop.element().name(), range);
            add(variables, loop.index().name(), range);
            run(loop.body(), union(control, range));
            run(loop.whenEmpty(), union(control, range));
        } else if (statement instanceof Statement.While loop) {
            run(loop.body(), union(control, visit(loop.condition(), control)));
        } else if (statement instanceof Statement.Declare declare) {
            add(variables, declare.variable().name(), visit(declare.value(), control));
        } else if (statement instanceof Statement.Assign assign) {
            add(variables, assign.variable().name(), union(control, visit(assign.value(), control)));
        } else if (statement instanceof Statement.Append append) {
            add(variables, append.array().name(), union(control, visit(append.element(), control)));
        } else if (statement instanceof Statement.Labeled labeled) {
            run(labeled.body(), union(control, of(exits, labeled.label())));
        } else if (statement instanceof Statement.Exit exit) {
            add(exits, exit.label(), control);
        } else if (statement instanceof Statement.Return) {
            add(exits, RETURN, control);
        } else {
            Trees.parts(statement).forEach(part -> visit(part, control));
        }
    }

    private void add(Map<String, Set<Expression>> map, String name, Set<Expression> inputs) {
        grew |= of(map, name).addAll(inputs);
    }

    private static Set<Expression> of(Map<String, Set<Expression>> map, String name) {
        return map.computeIfAbsent(name, unused -> new LinkedHashSet<>());
    }

    private static Set<Expression> union(Set<Expression> first, Set<Expression> second) {
        Set<Expression> both = new LinkedHashSet<>(first);
        both.addAll(second);
        return both;
    }
}
