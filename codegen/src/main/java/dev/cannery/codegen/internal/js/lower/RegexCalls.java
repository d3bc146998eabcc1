package dev.cannery.codegen.internal.js.lower;

import static dev.cannery.codegen.internal.function.Functions.call;

import dev.cannery.codegen.internal.function.Functions;
import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.codegen.internal.tree.Expression;
import dev.cannery.codegen.internal.tree.Expressions;
import dev.cannery.internal.js.RegexMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lowers the calls in which a regex stands as it is written, or by the name of a constant. */
final class RegexCalls {
    private final Lowering lowering;

    RegexCalls(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Empty if the call has no regex. */
    Optional<Expression> lower(Node call, String method) {
        Node owner = call.part(0).part(0);
        Optional<Node> tested = lowering.bindings.regex(owner).filter(unused -> method.equals("test"));
        if (tested.isPresent() && call.rest().size() == 1 && !call.part(1).is(Form.SPREAD)) {
            if (!owner.is(Form.REGEX)
                    && String.valueOf(tested.orElseThrow().value()).contains("g")) {
                throw new Unsupported(call, "a global regular expression that remembers its place");
            }
            return Optional.of(call(
                    RegexMethods.class,
                    method,
                    Operands.text(lowering.values.of(call.part(1))),
                    compile(tested.orElseThrow())));
        }
        boolean fits = !method.equals("test")
                && Functions.overloads(RegexMethods.class, method).stream()
                        .anyMatch(function -> function.takes(call.parts().size()));
        return call.rest().stream()
                .findFirst()
                .flatMap(lowering.bindings::regex)
                .filter(unused -> fits)
                .map(regex -> {
                    List<Supplier<Expression>> codes = new ArrayList<>();
                    codes.add(() -> Calls.string(lowering.values.owner(call.part(0)), method));
                    call.rest().stream()
                            .skip(1)
                            .forEach(template -> codes.add(() -> Operands.text(lowering.values.of(template))));
                    List<Expression> arguments = lowering.body.inOrder(codes);
                    arguments.add(1, compile(regex));
                    return call(RegexMethods.class, method, arguments.toArray(Expression[]::new));
                });
    }

    static Expression compile(Node regex) {
        Expression.Call compiled =
                call(RegexMethods.class, "regex", Expressions.literal(regex.value() + "/" + regex.text()));
        Functions.failure(compiled).ifPresent(failure -> {
            throw new Unsupported(regex, "a regular expression with " + failure.reason());
        });
        return compiled;
    }
}
