package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.check.function.FunctionRegistry.Language.JAVASCRIPT;
import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.js.RegexMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lowers the calls in which a regex stands as it is written, or by the name of a constant. */
final class RegexCalls {
    private final JsLowering lowering;

    RegexCalls(JsLowering lowering) {
        this.lowering = lowering;
    }

    /** Empty if the call has no regex. */
    Optional<Expression> lower(ScriptNode call, String method) {
        ScriptNode owner = call.part(0).part(0);
        Optional<ScriptNode> tested = lowering.bindings.regex(owner).filter(unused -> method.equals("test"));
        if (tested.isPresent() && call.rest().size() == 1 && !call.part(1).is(NodeKind.SPREAD)) {
            if (!owner.is(NodeKind.REGEX)
                    && String.valueOf(tested.orElseThrow().value()).contains("g")) {
                throw new NeedsInterpreter(call, "a global regular expression that remembers its place");
            }
            return Optional.of(call(
                    RegexMethods.class,
                    method,
                    Operands.text(lowering.values.of(call.part(1))),
                    compile(tested.orElseThrow())));
        }
        boolean fits = !method.equals("test")
                && JAVASCRIPT.overloads("regex#" + method).stream()
                        .anyMatch(function -> function.takes(call.parts().size()));
        return call.rest().stream()
                .findFirst()
                .flatMap(lowering.bindings::regex)
                .filter(unused -> fits)
                .map(regex -> {
                    List<Supplier<Expression>> codes = new ArrayList<>();
                    codes.add(() -> JsCalls.string(lowering.values.owner(call.part(0)), method));
                    call.rest().stream()
                            .skip(1)
                            .forEach(template -> codes.add(() -> Operands.text(lowering.values.of(template))));
                    List<Expression> arguments = lowering.body.inOrder(codes);
                    arguments.add(1, compile(regex));
                    return call(RegexMethods.class, method, arguments.toArray(Expression[]::new));
                });
    }

    static Expression compile(ScriptNode regex) {
        Expression.Call compiled =
                call(RegexMethods.class, "regex", Expressions.literal(regex.value() + "/" + regex.text()));
        Overloads.failure(compiled).ifPresent(failure -> {
            throw new NeedsInterpreter(regex, "a regular expression with " + failure.reason());
        });
        return compiled;
    }
}
