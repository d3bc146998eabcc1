package dev.cannery.codegen.internal.check.cel;

import dev.cannery.codegen.internal.check.function.CallBuilder;
import dev.cannery.codegen.internal.check.function.FunctionDefinition;
import dev.cannery.codegen.internal.check.function.Misuse;
import dev.cannery.codegen.internal.check.function.NamedFunctions;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cel.common.ast.CelExpr;
import java.time.Duration;
import java.util.List;

/** Lowers a call of a function that CEL shares with SQL: one of the library, or a plugin's. */
final class NamedCalls {
    private NamedCalls() {}

    /** Refuses a call of one of CEL's own functions that may be meant for a plugin's. */
    static void refuseShadowed(CelLowering lowering, CelExpr node, String name) {
        try {
            lowering.functions().refuseShadowed(name, "CEL");
        } catch (Misuse e) {
            throw lowering.mistake(node, e.problem(), e.hint());
        }
    }

    static Expression lower(CelLowering lowering, CelExpr node, String name, List<CelExpr> arguments) {
        try {
            NamedFunctions functions = lowering.functions();
            // Where CEL has a method such as x.substring, SQL's function would differ from it in small ways.
            List<String> offered = functions.names().stream()
                    .filter(known -> functions
                            .find(known)
                            .filter(function -> NamedFunctions.isPlugins(function)
                                    || !CelLibrary.knows("." + function.names().get(0)))
                            .isPresent())
                    .toList();
            if (!offered.contains(name)) {
                throw CelLibrary.unknown(lowering, node, name, offered);
            }
            FunctionDefinition function = functions.find(name).orElseThrow();
            List<Expression> values = lowering.lower(arguments);
            for (int i = 0; i < values.size() && !NamedFunctions.isPlugins(function); i++) {
                if (lowering.origins().mayHold(values.get(i), Duration.class)) {
                    throw lowering.mistake(
                            arguments.get(i),
                            name + " does not take a duration",
                            "take a number from it with getSeconds(), or its text with string(d)");
                }
            }
            return CallBuilder.of(name, function, values);
        } catch (Misuse e) {
            throw lowering.mistake(e.culprit(node, arguments), e.problem(), e.hint());
        }
    }
}
