package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.plan.tree.Expressions.literal;
import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.function.js.Errors;
import dev.cannery.internal.function.js.Iterations;
import dev.cannery.internal.function.js.Relations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Lowers statements, and the bodies of functions where they are called. */
final class Statements {
    private static final Set<String> ERRORS = Set.of("Error", "RangeError", "SyntaxError", "TypeError");

    /** Bounds the code that functions which call each other several times would unfold into. */
    private static final int MOST_CALLS = 500;

    private final JsLowering lowering;
    private final Body body;
    private final Set<ScriptNode> running = new HashSet<>();
    private List<Expression> arguments = List.of();
    private Consumer<ScriptNode> onReturn;
    private Map<String, String> exits = Map.of();
    private List<String> labels = List.of();
    private int calls;

    Statements(JsLowering lowering) {
        this.lowering = lowering;
        this.body = lowering.body;
        this.onReturn = result -> lowering.returns.node(result);
    }

    Expression argument(int index) {
        return index < arguments.size() ? arguments.get(index) : Operands.UNDEFINED;
    }

    void run(ScriptNode node) {
        JsExpressions values = lowering.values;
        switch (node.form()) {
            case BLOCK -> block(node.parts());
            case DECLARE -> {}
            case INITIALIZE -> lowering.targets.initialize(node.part(0), node.part(1));
            case IF -> body.branch(values.test(node.part(0)), () -> run(node.part(1)), () -> run(node.part(2)));
            case LOOP -> loop(node);
            case FOR_EACH -> forEach(node);
            case SWITCH -> body.labeled("cases", end -> withExits(Map.of("break", end), () -> cases(node)));
            case LABELED ->
                body.labeled(node.text(), end -> {
                    labels = List.of(node.text());
                    withExits(Map.of("break" + node.text(), end), () -> run(node.part(0)));
                    labels = List.of();
                });
            case BREAK, CONTINUE ->
                body.exit(Optional.ofNullable(exits.get((node.is(NodeKind.BREAK) ? "break" : "continue") + node.text()))
                        .orElseThrow(() -> new NeedsInterpreter(node, "a jump to one of several labels")));
            case RETURN -> onReturn.accept(node.part(0));
            case THROW -> fail(node.part(0));
            case TRY -> throw new NeedsInterpreter(node, "'try'");
            case ASSIGN, UPDATE -> lowering.targets.assignment(node, false);
            default -> body.pin(values.of(node));
        }
    }

    /** Whether control cannot reach its end. */
    static boolean endsInExit(ScriptNode node) {
        return switch (node.form()) {
            case RETURN, THROW -> true;
            case BLOCK -> node.parts().stream().anyMatch(Statements::endsInExit);
            case IF -> endsInExit(node.part(1)) && endsInExit(node.part(2));
            default -> false;
        };
    }

    private void block(List<ScriptNode> parts) {
        lowering.within(new Bindings(lowering.bindings), () -> {
            for (ScriptNode part : parts) {
                if (part.is(NodeKind.DECLARE)) {
                    lowering.bindings.put(
                            part.text(),
                            "var".equals(part.value())
                                    ? new Bindings.Mutable(body.variable(part.text(), part, Operands.UNDEFINED))
                                    : new Bindings.Pending(part));
                }
            }
            for (ScriptNode part : parts) {
                run(part);
                if (endsInExit(part) || part.is(NodeKind.BREAK) || part.is(NodeKind.CONTINUE)) {
                    break;
                }
            }
        });
    }

    private void withExits(Map<String, String> more, Runnable code) {
        Map<String, String> outer = exits;
        exits = new HashMap<>(outer);
        exits.putAll(more);
        code.run();
        exits = outer;
    }

    private void turn(ScriptNode code, String done) {
        List<String> own = labels;
        labels = List.of();
        body.labeled("turn", next -> {
            Map<String, String> more = new HashMap<>(Map.of("break", done, "continue", next));
            own.forEach(label -> more.put("continue" + label, next));
            withExits(more, () -> run(code));
        });
    }

    private void loop(ScriptNode loop) {
        body.loop(done -> {
            Runnable test =
                    () -> body.when(new Expression.Not(lowering.values.test(loop.part(0))), () -> body.exit(done));
            if (!loop.flag()) {
                test.run();
            }
            turn(loop.part(2), done);
            run(loop.part(1));
            if (loop.flag()) {
                test.run();
            }
        });
    }

    private void forEach(ScriptNode loop) {
        if (loop.text().equals("in")) {
            throw new NeedsInterpreter(loop, "'for…in'");
        }
        Expression array = body.pin("range", call(Iterations.class, "iterable", lowering.values.of(loop.part(1))));
        body.count(0, call(Iterations.class, "size", array), (index, done) -> {
            lowering.targets.assign(loop.part(0), call(Iterations.class, "element", array, index), loop.flag());
            turn(loop.part(2), done);
        });
    }

    /** First finds the case to enter, and then runs each from there on. */
    private void cases(ScriptNode choice) {
        List<ScriptNode> cases = choice.rest();
        Expression value = body.pin(lowering.values.of(choice.part(0)));
        int fallback = IntStream.range(0, cases.size())
                .filter(i -> cases.get(i).flag())
                .findFirst()
                .orElse(cases.size());
        Expression.Local entry = body.declare("entry", Type.BIGINT.notNull(), literal((long) fallback));
        body.labeled("found", found -> IntStream.range(0, cases.size())
                .filter(i -> i != fallback)
                .forEach(i -> body.when(
                        JsOperators.same(value, lowering.values.of(cases.get(i).part(0))), () -> {
                            body.assign(entry, literal((long) i));
                            body.exit(found);
                        })));
        IntStream.range(0, cases.size())
                .filter(i -> !cases.get(i).rest().isEmpty())
                .forEach(i -> body.when(
                        new Expression.Compare(Expression.Compare.Relation.LESS_OR_EQUAL, entry, literal((long) i)),
                        () -> block(cases.get(i).rest())));
    }

    private void fail(ScriptNode thrown) {
        String name = thrown.is(NodeKind.NEW) || thrown.is(NodeKind.CALL)
                ? lowering.bindings
                        .global(thrown.part(0))
                        .filter(ERRORS::contains)
                        .orElse("")
                : "";
        if (name.isEmpty()) {
            body.add(new Statement.Fail(Errors.reason(name), Operands.text(lowering.values.of(thrown))));
        } else if (thrown.rest().size() > 1) {
            throw new NeedsInterpreter(thrown, "an error with options");
        } else {
            Expression given = body.pin(thrown.rest().isEmpty() ? literal("") : lowering.values.of(thrown.part(1)));
            Expression message = Operands.isDynamic(given)
                    ? body.choose(
                            call(Relations.class, "same", given, Operands.UNDEFINED),
                            () -> literal(""),
                            () -> Operands.text(given))
                    : Operands.text(given);
            body.add(new Statement.Fail(Errors.reason(name), message));
        }
    }

    /** A call of one of the script's functions, whose arguments are pinned. */
    Expression inline(Bindings.Inline callee, List<Expression> given) {
        ScriptNode function = callee.function();
        if (++calls > MOST_CALLS || !running.add(function)) {
            throw new NeedsInterpreter(function, calls > MOST_CALLS ? "too many calls" : "a recursive function");
        }
        List<Expression> outerArguments = arguments;
        Consumer<ScriptNode> outerReturn = onReturn;
        arguments = given;
        List<Expression> result = new ArrayList<>();
        lowering.within(callee.bindings(), () -> result.add(functionBody(function)));
        arguments = outerArguments;
        onReturn = outerReturn;
        running.remove(function);
        return result.get(0);
    }

    private Expression functionBody(ScriptNode function) {
        ScriptNode block = function.part(0);
        if (returnsOnlyAtEnd(block)) {
            List<Expression> result = new ArrayList<>();
            onReturn = value -> result.add(lowering.values.of(value));
            run(block);
            return result.isEmpty() ? Operands.UNDEFINED : result.get(0);
        }
        Type type = body.guesses.typeOf(function);
        Body.Variable result = new Body.Variable(body.declare("result", type, Operands.blank(type)), function);
        body.labeled("call", end -> {
            onReturn = value -> {
                body.assign(result, lowering.values.of(value));
                body.exit(end);
            };
            run(block);
            if (!endsInExit(block)) {
                body.assign(result, Operands.UNDEFINED);
            }
        });
        return body.pin(result.local());
    }

    private static boolean returnsOnlyAtEnd(ScriptNode node) {
        if (!node.is(NodeKind.BLOCK) || node.parts().isEmpty()) {
            return node.is(NodeKind.RETURN) || !returns(node);
        }
        int last = node.parts().size() - 1;
        return node.parts().subList(0, last).stream().noneMatch(Statements::returns)
                && returnsOnlyAtEnd(node.part(last));
    }

    private static boolean returns(ScriptNode node) {
        return node.is(NodeKind.RETURN)
                || (!node.is(NodeKind.FUNCTION) && node.parts().stream().anyMatch(Statements::returns));
    }
}
