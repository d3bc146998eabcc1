package dev.cannery.codegen.internal.js.infer;

import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Follows statements: both ways of a branch, the turns of a loop, and calls of the script's own functions. */
final class Flow {
    private static final int MOST_TURNS = 4;
    private static final int MOST_CALLS = 20_000;
    private static final String RETURN = "return";

    final Heap heap = new Heap();
    final Mistakes mistakes = new Mistakes();
    final Evaluation evaluation = new Evaluation(this);
    Names names = new Names(null);

    /** Whether a loop was still teaching something new when it was left. */
    boolean unsettled;

    private final Set<Node> running = new HashSet<>();
    private Frame frame = new Frame(List.of(), new State());
    private int calls;

    /** One call of a function. Its exits are the states that wait at the ends of labels. */
    private static final class Frame {
        final List<Shape> arguments;
        final Map<String, State> exits = new HashMap<>();
        Shape result = Shape.NOTHING;

        /** What there was before the call. */
        final State entry;

        Frame(List<Shape> arguments, State entry) {
            this.arguments = arguments;
            this.entry = entry;
        }
    }

    Shape argument(int index) {
        return index < frame.arguments.size() ? frame.arguments.get(index) : Shape.UNDEFINED;
    }

    Shape call(Shape callee, List<Shape> arguments) {
        List<Supplier<Shape>> ways = new ArrayList<>();
        callee.all(Names.Closure.class).forEach(closure -> ways.add(() -> call(closure, arguments)));
        if (callee.isVague() || callee.has(Sort.DOUBT)) {
            ways.add(() -> callUnknown(arguments));
        }
        return ways.isEmpty() ? Shape.NOTHING : either(ways);
    }

    Shape callUnknown(List<Shape> arguments) {
        arguments.forEach(heap::escape);
        return Shape.UNKNOWN;
    }

    Shape call(Names.Closure closure, List<Shape> arguments) {
        if (++calls > MOST_CALLS || !running.add(closure.function())) {
            heap.escape(Shape.of(closure));
            return callUnknown(arguments);
        }
        Frame caller = frame;
        Names outer = names;
        frame = new Frame(arguments, heap.state.copy());
        names = closure.names();
        until(RETURN, () -> {
            run(closure.function().part(0));
            frame.result = heap.state.reached ? frame.result.or(Sort.UNDEFINED) : frame.result;
        });
        Shape result = frame.result;
        frame = caller;
        names = outer;
        running.remove(closure.function());
        return result;
    }

    /** Takes each way from the current state, and goes on from all their ends. */
    Shape either(List<Supplier<Shape>> ways) {
        State start = heap.state;
        State end = new State();
        Shape result = Shape.NOTHING;
        for (Supplier<Shape> way : ways) {
            heap.state = start.copy();
            result = result.or(way.get());
            end.add(heap.state);
        }
        heap.state = end;
        return result;
    }

    /** Takes those ways that the test allows. */
    Shape choose(Shape test, Supplier<Shape> then, Supplier<Shape> otherwise) {
        return !test.may(false) ? then.get() : !test.may(true) ? otherwise.get() : either(List.of(then, otherwise));
    }

    /** Runs a body any number of times, and gives all that it may give. */
    Shape repeat(Supplier<Shape> body) {
        State entry = heap.state.copy();
        Shape result = Shape.NOTHING;
        for (int turn = 0; turn == 0 || (turn < MOST_TURNS && ++calls <= MOST_CALLS); turn++) {
            State earlier = heap.state.copy();
            int escapes = heap.escapes;
            result = result.or(body.get());
            State joined = earlier.copy();
            joined.add(heap.state);
            heap.state = joined;
            if (escapes == heap.escapes && joined.saysNoMoreThan(earlier, entry)) {
                return result;
            }
        }
        unsettled = true;
        return result;
    }

    Shape run(Node statement) {
        if (!heap.state.reached) {
            return Shape.NOTHING;
        }
        switch (statement.form()) {
            case BLOCK -> block(statement);
            case DECLARE -> {}
            case IF -> choose(test(statement.part(0)), () -> run(statement.part(1)), () -> run(statement.part(2)));
            case LOOP -> until("break", () -> loop(statement));
            case FOR_EACH -> until("break", () -> forEach(statement));
            case SWITCH -> until("break", () -> cases(statement));
            case LABELED -> until("break" + statement.text(), () -> run(statement.part(0)));
            case BREAK -> exit("break" + statement.text());
            case CONTINUE -> {
                unsettled |= !statement.text().isEmpty(); // It is taken for the innermost loop's.
                exit("continue");
            }
            case RETURN -> {
                Shape value = evaluation.of(statement.part(0));
                frame.result = frame.result.or(value);
                forgetAllBut(value);
                exit(RETURN);
            }
            case THROW -> {
                Shape thrown = evaluation.of(statement.part(0));
                if (!heap.handlers.isEmpty()) {
                    heap.escape(thrown);
                }
                heap.state.reached = false;
            }
            case TRY -> attempt(statement);
            default -> evaluation.of(statement);
        }
        return Shape.NOTHING;
    }

    /** An object that one return leaves behind must not blur what another return makes of it. */
    private void forgetAllBut(Shape result) {
        Shape outer = Shape.union(frame.entry.variables.keySet().stream()
                        .map(heap.state::of)
                        .toList())
                .or(Shape.of(frame.entry.sites.keySet().toArray()));
        Shape kept = heap.reachable(running.size() == 1 ? result : result.or(outer));
        if (running.size() == 1 || frame.entry.closures().containsAll(kept.all(Names.Closure.class))) {
            heap.state.sites.keySet().retainAll(kept.options());
        }
    }

    private Shape test(Node test) {
        Shape shape = evaluation.of(test);
        heap.steered |= shape.has(Sort.UNSTEADY);
        return shape;
    }

    private void block(Node block) {
        Names outer = names;
        names = new Names(outer);
        for (Node part : block.parts()) {
            if (part.is(Form.DECLARE)) {
                Names.Variable variable = names.declare(part.text());
                variable.constant = "const".equals(part.value());
                heap.state.variables.put(variable, "var".equals(part.value()) ? Shape.UNDEFINED : Shape.NOTHING);
            }
        }
        block.parts().forEach(this::run);
        names = outer;
    }

    private void until(String label, Runnable body) {
        State waiting = new State();
        State outer = frame.exits.put(label, waiting);
        body.run();
        waiting.add(heap.state);
        heap.state = waiting;
        frame.exits.compute(label, (unused, inner) -> outer);
    }

    private void exit(String label) {
        Objects.requireNonNull(frame.exits.get(label)).add(heap.state);
        heap.state.reached = false;
    }

    private Shape turn(Node body) {
        until("continue", () -> run(body));
        return Shape.NOTHING;
    }

    /** One turn of a loop over elements. */
    private Shape turn(Node loop, Shape element) {
        evaluation.assign(loop.part(0), element, loop.flag());
        return turn(loop.part(2));
    }

    private void loop(Node loop) {
        if (loop.flag()) {
            turn(loop.part(2));
        }
        repeat(() -> choose(test(loop.part(0)), () -> turn(loop.part(2)).or(run(loop.part(1))), () -> Shape.NOTHING));
        heap.state.reached &= test(loop.part(0)).may(false);
    }

    /** A loop over known elements is followed turn by turn, since they are often the names of fields. */
    private void forEach(Node loop) {
        Shape given = test(loop.part(1));
        Shape range = loop.text().equals("in") ? evaluation.library.keys(given) : given;
        List<Shape> tuple = heap.tuple(range).orElse(null);
        if (tuple != null) {
            tuple.forEach(element -> turn(loop, element));
        }
        if (tuple == null || (heap.state.reached && heap.tuple(range).isEmpty())) {
            repeat(() -> turn(loop, heap.values(range)));
        }
    }

    private void cases(Node choice) {
        test(choice.part(0));
        choice.rest().forEach(branch -> either(List.of(() -> test(branch.part(0)), () -> Shape.NOTHING)));
        State start = heap.state;
        heap.state = new State();
        for (Node branch : choice.rest()) {
            heap.state.add(start);
            branch.rest().forEach(this::run);
        }
        if (choice.rest().stream().noneMatch(Node::flag)) {
            heap.state.add(start);
        }
    }

    private void attempt(Node attempt) {
        heap.escape(attempt.part(2), names); // A finaliser also runs after a return.
        heap.handlers.push(heap.state.copy());
        run(attempt.part(0));
        State end = heap.state;
        heap.state = heap.handlers.pop();
        run(attempt.part(1));
        end.add(heap.state);
        heap.state = end;
        run(attempt.part(2));
    }
}
