package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Follows statements: both ways of a branch, the turns of a loop, and calls of the script's own functions. */
final class ControlFlow {
    private static final int MOST_TURNS = 4;
    private static final int MOST_CALLS = 20_000;
    private static final String RETURN = "return";

    final Heap heap = new Heap();
    final Mistakes mistakes = new Mistakes();
    final Evaluation evaluation = new Evaluation(this);
    BlockScope names = new BlockScope(null);

    /** Whether a loop was still teaching something new when it was left. */
    boolean unsettled;

    private final Set<ScriptNode> running = new HashSet<>();
    private Frame frame = new Frame(List.of(), new State());
    private int calls;

    /** One call of a function. Its exits are the states that wait at the ends of labels. */
    private static final class Frame {
        final List<AbstractValue> arguments;
        final Map<String, State> exits = new HashMap<>();
        AbstractValue result = AbstractValue.NOTHING;

        /** What there was before the call. */
        final State entry;

        Frame(List<AbstractValue> arguments, State entry) {
            this.arguments = arguments;
            this.entry = entry;
        }
    }

    AbstractValue argument(int index) {
        return index < frame.arguments.size() ? frame.arguments.get(index) : AbstractValue.UNDEFINED;
    }

    AbstractValue call(AbstractValue callee, List<AbstractValue> arguments) {
        List<Supplier<AbstractValue>> ways = new ArrayList<>();
        callee.all(BlockScope.Closure.class).forEach(closure -> ways.add(() -> call(closure, arguments)));
        if (callee.isVague() || callee.has(ValueKind.DOUBT)) {
            ways.add(() -> callUnknown(arguments));
        }
        return ways.isEmpty() ? AbstractValue.NOTHING : either(ways);
    }

    AbstractValue callUnknown(List<AbstractValue> arguments) {
        arguments.forEach(heap::escape);
        return AbstractValue.UNKNOWN;
    }

    AbstractValue call(BlockScope.Closure closure, List<AbstractValue> arguments) {
        if (++calls > MOST_CALLS || !running.add(closure.function())) {
            heap.escape(AbstractValue.of(closure));
            return callUnknown(arguments);
        }
        Frame caller = frame;
        BlockScope outer = names;
        frame = new Frame(arguments, heap.state.copy());
        names = closure.names();
        until(RETURN, () -> {
            run(closure.function().part(0));
            frame.result = heap.state.reached ? frame.result.or(ValueKind.UNDEFINED) : frame.result;
        });
        AbstractValue result = frame.result;
        frame = caller;
        names = outer;
        running.remove(closure.function());
        return result;
    }

    /** Takes each way from the current state, and goes on from all their ends. */
    AbstractValue either(List<Supplier<AbstractValue>> ways) {
        State start = heap.state;
        State end = new State();
        AbstractValue result = AbstractValue.NOTHING;
        for (Supplier<AbstractValue> way : ways) {
            heap.state = start.copy();
            result = result.or(way.get());
            end.add(heap.state);
        }
        heap.state = end;
        return result;
    }

    /** Takes those ways that the test allows. */
    AbstractValue choose(AbstractValue test, Supplier<AbstractValue> then, Supplier<AbstractValue> otherwise) {
        return !test.may(false) ? then.get() : !test.may(true) ? otherwise.get() : either(List.of(then, otherwise));
    }

    /** Runs a body any number of times, and gives all that it may give. */
    AbstractValue repeat(Supplier<AbstractValue> body) {
        State entry = heap.state.copy();
        AbstractValue result = AbstractValue.NOTHING;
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

    AbstractValue run(ScriptNode statement) {
        if (!heap.state.reached) {
            return AbstractValue.NOTHING;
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
                AbstractValue value = evaluation.of(statement.part(0));
                frame.result = frame.result.or(value);
                forgetAllBut(value);
                exit(RETURN);
            }
            case THROW -> {
                AbstractValue thrown = evaluation.of(statement.part(0));
                if (!heap.handlers.isEmpty()) {
                    heap.escape(thrown);
                }
                heap.state.reached = false;
            }
            case TRY -> attempt(statement);
            default -> evaluation.of(statement);
        }
        return AbstractValue.NOTHING;
    }

    /** An object that one return leaves behind must not blur what another return makes of it. */
    private void forgetAllBut(AbstractValue result) {
        AbstractValue outer = AbstractValue.union(frame.entry.variables.keySet().stream()
                        .map(heap.state::of)
                        .toList())
                .or(AbstractValue.of(frame.entry.sites.keySet().toArray()));
        AbstractValue kept = heap.reachable(running.size() == 1 ? result : result.or(outer));
        if (running.size() == 1 || frame.entry.closures().containsAll(kept.all(BlockScope.Closure.class))) {
            heap.state.sites.keySet().retainAll(kept.options());
        }
    }

    private AbstractValue test(ScriptNode test) {
        AbstractValue shape = evaluation.of(test);
        heap.steered |= shape.has(ValueKind.UNSTEADY);
        return shape;
    }

    private void block(ScriptNode block) {
        BlockScope outer = names;
        names = new BlockScope(outer);
        for (ScriptNode part : block.parts()) {
            if (part.is(NodeKind.DECLARE)) {
                BlockScope.Variable variable = names.declare(part.text());
                variable.constant = "const".equals(part.value());
                heap.state.variables.put(
                        variable, "var".equals(part.value()) ? AbstractValue.UNDEFINED : AbstractValue.NOTHING);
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

    private AbstractValue turn(ScriptNode body) {
        until("continue", () -> run(body));
        return AbstractValue.NOTHING;
    }

    /** One turn of a loop over elements. */
    private AbstractValue turn(ScriptNode loop, AbstractValue element) {
        evaluation.assign(loop.part(0), element, loop.flag());
        return turn(loop.part(2));
    }

    private void loop(ScriptNode loop) {
        if (loop.flag()) {
            turn(loop.part(2));
        }
        repeat(() -> choose(
                test(loop.part(0)), () -> turn(loop.part(2)).or(run(loop.part(1))), () -> AbstractValue.NOTHING));
        heap.state.reached &= test(loop.part(0)).may(false);
    }

    /** A loop over known elements is followed turn by turn, since they are often the names of fields. */
    private void forEach(ScriptNode loop) {
        AbstractValue given = test(loop.part(1));
        AbstractValue range = loop.text().equals("in") ? evaluation.library.keys(given) : given;
        List<AbstractValue> tuple = heap.tuple(range).orElse(null);
        if (tuple != null) {
            tuple.forEach(element -> turn(loop, element));
        }
        if (tuple == null || (heap.state.reached && heap.tuple(range).isEmpty())) {
            repeat(() -> turn(loop, heap.values(range)));
        }
    }

    private void cases(ScriptNode choice) {
        test(choice.part(0));
        choice.rest().forEach(branch -> either(List.of(() -> test(branch.part(0)), () -> AbstractValue.NOTHING)));
        State start = heap.state;
        heap.state = new State();
        for (ScriptNode branch : choice.rest()) {
            heap.state.add(start);
            branch.rest().forEach(this::run);
        }
        if (choice.rest().stream().noneMatch(ScriptNode::flag)) {
            heap.state.add(start);
        }
    }

    private void attempt(ScriptNode attempt) {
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
