package dev.cannery.codegen.internal.cel;

import dev.cannery.codegen.internal.library.Invocation;
import dev.cannery.codegen.internal.library.Misuse;
import dev.cannery.codegen.internal.library.NamedFunctions;
import dev.cannery.codegen.internal.tree.Expression;
import dev.cel.common.ast.CelExpr;
import java.util.List;

/** Lowers a call of a function that CEL shares with SQL: one of the library, or a plugin's. */
final class NamedCalls {
    private NamedCalls() {}

    static Expression lower(Lowering lowering, CelExpr node, String name, List<CelExpr> arguments) {
        try {
            NamedFunctions functions = new NamedFunctions(lowering.scope().plugins());
            // Where CEL has a method such as x.substring, SQL's function would differ from it in small ways.
            List<String> offered = functions.names().stream()
                    .filter(known -> !Library.knows(
                            "." + functions.find(known).orElseThrow().names().get(0)))
                    .toList();
            if (!offered.contains(name)) {
                throw Library.unknown(lowering, node, name, offered);
            }
            return Invocation.of(name, functions.find(name).orElseThrow(), lowering.lower(arguments));
        } catch (Misuse e) {
            throw lowering.mistake(e.culprit(node, arguments), e.problem(), e.hint());
        }
    }
}
