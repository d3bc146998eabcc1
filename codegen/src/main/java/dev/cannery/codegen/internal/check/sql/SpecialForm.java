package dev.cannery.codegen.internal.check.sql;

import dev.cannery.codegen.internal.plan.tree.Expression;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;

/**
 * A function of SQL alone, which becomes a tree rather than a call: it takes any types, or evaluates only some arguments.
 *
 * @param takes whether it takes so many arguments
 * @param examples as a named function's {@link dev.cannery.internal.function.library.Examples}
 */
record SpecialForm(
        List<String> names,
        String parameters,
        IntPredicate takes,
        BiFunction<SqlLowering, List<Operand>, Expression> lowering,
        String doc,
        List<String> examples) {}
