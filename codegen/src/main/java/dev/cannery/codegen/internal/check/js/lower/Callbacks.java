package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.plan.tree.Expressions.literal;
import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.js.Iterations;
import dev.cannery.internal.function.js.Members;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lowers the methods of arrays that take a function, as loops in which the function stands in line. */
final class Callbacks {
    static final Set<String> METHODS =
            Set.of("every", "filter", "find", "findIndex", "flatMap", "forEach", "map", "reduce", "some");

    /** The built-ins that take one argument, and so may be given as callbacks. */
    private static final Set<String> UNARY =
            Set.of("Boolean", "Number", "String", "parseFloat", "Math.abs", "Math.ceil", "Math.floor", "Math.round");

    private final JsLowering lowering;
    private final Body body;
    private int depth;

    Callbacks(JsLowering lowering) {
        this.lowering = lowering;
        this.body = lowering.body;
    }

    /** Whether a callback is being lowered. An array must not shrink meanwhile, which would leave holes in a map's result. */
    boolean isActive() {
        return depth > 0;
    }

    Expression lower(ScriptNode call, String method) {
        if (call.rest().isEmpty() || call.rest().size() > (method.equals("reduce") ? 2 : 1)) {
            throw new NeedsInterpreter(call, "'" + method + "' with these arguments");
        }
        Function<List<Expression>, Expression> callback = callback(call.part(1));
        Expression array = body.pin(
                "array", call(Iterations.class, "receiver", lowering.values.owner(call.part(0)), literal(method)));
        Optional<Expression> initial =
                call.rest().stream().skip(1).findFirst().map(node -> body.pin(lowering.values.of(node)));
        Expression size = body.pin("size", call(Iterations.class, "size", array));
        Body.Variable result = body.variable(
                method,
                call,
                switch (method) {
                    case "every", "some" -> literal(method.equals("every"));
                    case "findIndex" -> literal(-1.0);
                    case "find", "forEach" -> Operands.UNDEFINED;
                    case "reduce" -> initial.orElseGet(() -> call(Iterations.class, "first", array));
                    default -> call(Members.class, "array");
                });
        depth++;
        body.count(method.equals("reduce") && initial.isEmpty() ? 1 : 0, size, (index, done) -> {
            Expression element = body.pin("element", call(Iterations.class, "element", array, index));
            Expression value = callback.apply(
                    method.equals("reduce")
                            ? List.of(body.pin(result.value()), element, index, array)
                            : List.of(element, index, array));
            Consumer<Expression> finish = found -> {
                body.assign(result, found);
                body.exit(done);
            };
            switch (method) {
                case "map", "flatMap" ->
                    body.assign(
                            result,
                            call(
                                    Iterations.class,
                                    method.equals("map") ? "append" : "appendFlat",
                                    result.local(),
                                    value));
                case "filter" ->
                    body.when(
                            Operands.truthy(value),
                            () -> body.assign(result, call(Iterations.class, "append", result.local(), element)));
                case "reduce" -> body.assign(result, value);
                case "every" ->
                    body.when(new Expression.Not(Operands.truthy(value)), () -> finish.accept(literal(false)));
                case "forEach" -> body.pin(value);
                default ->
                    body.when(
                            Operands.truthy(value),
                            () -> finish.accept(
                                    method.equals("some") ? literal(true) : method.equals("find") ? element : index));
            }
        });
        depth--;
        return result.value();
    }

    private Function<List<Expression>, Expression> callback(ScriptNode node) {
        Optional<String> builtIn = lowering.bindings.global(node).filter(UNARY::contains);
        if (builtIn.isPresent()) {
            return arguments -> lowering.calls.global(node, builtIn.orElseThrow(), arguments.subList(0, 1));
        }
        Bindings.Inline function = lowering.bindings
                .function(node)
                .orElseThrow(() -> new NeedsInterpreter(
                        node, node.is(NodeKind.OPAQUE) ? node.text() : "a callback that is not written in the script"));
        return arguments -> lowering.statements.inline(function, arguments);
    }
}
