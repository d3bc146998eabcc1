package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Kind;
import dev.cannery.codegen.internal.check.function.CallBuilder;
import dev.cannery.codegen.internal.check.function.FunctionDefinition;
import dev.cannery.codegen.internal.check.function.Misuse;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.cli.Spelling;
import dev.cannery.internal.function.library.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.schema.Column;

/** Lowers calls, and the standard's phrases that stand for calls. */
final class SqlCalls {
    private static final Set<String> AGGREGATES =
            Set.of("COUNT", "SUM", "MIN", "MAX", "AVG", "COLLECT_LIST", "ARRAY_AGG", "GROUP_CONCAT");

    private SqlCalls() {}

    static Optional<Expression> lower(SqlLowering lowering, ASTNodeAccess node) {
        if (node instanceof Function call) {
            return Optional.of(withFields(lowering, call, function(lowering, call)));
        } else if (node instanceof TrimFunction trim) {
            return Optional.of(trim(lowering, trim));
        } else if (node instanceof ExtractExpression extract) {
            Word part = lowering.word(extract.getName(), extract);
            List<Operand> arguments = List.of(
                    lowering.lower(extract.getExpression()),
                    new Operand(Expressions.literal(part.text()), part::offset));
            return Optional.of(call(lowering, lowering.word("EXTRACT", node), arguments));
        } else if (node instanceof TimezoneExpression shift) {
            Operand time = lowering.lower(shift.getLeftExpression());
            for (Operand zone : lowering.lowerAll(shift.getTimezoneExpressions())) {
                time = time.with(call(
                        lowering,
                        lowering.word(time.kind() == Kind.TIMESTAMP_TZ ? "TO_ZONE" : "FROM_ZONE", node),
                        List.of(time, zone)));
            }
            return Optional.of(time.value());
        }
        return Optional.empty();
    }

    private static Expression function(SqlLowering lowering, Function call) {
        Word name = lowering.word(call.getName(), call);
        if (SpecialForms.find(name).isPresent() || name.is("CAST") || name.is("TRY_CAST")) {
            refuseShadowed(lowering, name);
        }
        if (call.getMultipartName().size() > 1 || call.getChainedParameters() != null) {
            throw name.mistake(
                    "a function has a plain name and one list of arguments", "write UPPER(x), not x.upper()");
        } else if (AGGREGATES.contains(name.upper())) {
            throw name.mistake("sql works on one row at a time, so it has no " + name.upper(), Query.AGGREGATE);
        } else if (name.is("EXPLODE")) {
            throw name.mistake(
                    "EXPLODE stands only in a lateral view", "write FROM t LATERAL VIEW EXPLODE(array) AS name");
        } else if (!name.is("CAST") && !name.is("TRY_CAST")) {
            refuseBareUnit(lowering, name, call);
            return call(lowering, name, arguments(lowering, call));
        } else if (nodes(call).size() == 2 && nodes(call).get(1) instanceof Column type) {
            Operand value = lowering.lower(nodes(call).get(0));
            Word typeName = lowering.word(type.getColumnName());
            return name.is("CAST") ? Converting.cast(value, typeName) : Converting.tryCast(lowering, value, typeName);
        }
        throw name.mistake("expected a value and a type", "write " + name.upper() + "(x AS type)");
    }

    /** Other dialects write DATEADD(day, 1, t), where the unit would be taken for a column. */
    private static void refuseBareUnit(SqlLowering lowering, Word name, Function call) {
        for (ASTNodeAccess node : nodes(call)) {
            if (node instanceof Column column && column.getTable() == null) {
                Word word = lowering.word(column.getColumnName(), column);
                boolean unit = word.role() == Word.Role.PLAIN
                        && Stream.of(Unit.values()).anyMatch(known -> word.is(known.name()))
                        && NameResolver.find(lowering.scope().input().schema().columns(), word)
                                .isEmpty();
                lowering.functions()
                        .find(name.text())
                        .filter(function -> unit && function.takes(Unit.class))
                        .ifPresent(function -> {
                            throw word.mistake(
                                    "a unit is a text, and the last argument",
                                    "write "
                                            + function.usage(
                                                    name.upper(), nodes(call).size()) + " with '" + word.upper()
                                            + "' as the unit");
                        });
            }
        }
    }

    private static void refuseShadowed(SqlLowering lowering, Word name) {
        try {
            lowering.functions().refuseShadowed(name.text(), "SQL");
        } catch (Misuse e) {
            throw name.mistake(e.problem(), e.hint());
        }
    }

    /** The parser takes the fields after a call for a part of it. */
    private static Expression withFields(SqlLowering lowering, Function call, Expression result) {
        if (call.getAttribute() == null) {
            return result;
        } else if (!(call.getAttribute() instanceof Column path) || path.getArrayConstructor() != null) {
            throw lowering.mistake(call, "only the names of fields may follow a call", "put the call in parentheses");
        } else {
            Expression value = result;
            for (Word field : lowering.names().path(path)) {
                value = NestedAccess.field(lowering, value, field);
            }
            return value;
        }
    }

    static List<Operand> arguments(SqlLowering lowering, Function call) {
        return lowering.lowerAll(nodes(call));
    }

    private static List<? extends ASTNodeAccess> nodes(Function call) {
        if (call.getNamedParameters() != null) {
            return call.getNamedParameters();
        }
        return call.getParameters() == null ? List.of() : call.getParameters();
    }

    private static Expression trim(SqlLowering lowering, TrimFunction trim) {
        String name = trim.getTrimSpecification() == null
                ? "TRIM"
                : switch (trim.getTrimSpecification()) {
                    case LEADING -> "LTRIM";
                    case TRAILING -> "RTRIM";
                    case BOTH -> "TRIM";
                };
        List<ASTNodeAccess> nodes = new ArrayList<>();
        Optional.ofNullable(trim.getExpression()).ifPresent(nodes::add);
        Optional.ofNullable(trim.getFromExpression())
                .ifPresent(node -> nodes.add(trim.isUsingFromKeyword() ? 0 : nodes.size(), node));
        return call(lowering, lowering.word(name, trim), lowering.lowerAll(nodes));
    }

    static Expression call(SqlLowering lowering, Word name, List<Operand> arguments) {
        Optional<SpecialForm> form = SpecialForms.find(name);
        if (form.isPresent() && !form.get().takes().test(arguments.size())) {
            throw name.mistake(
                    name.upper() + " does not take " + arguments.size()
                            + (arguments.size() == 1 ? " argument" : " arguments"),
                    "write " + name.upper() + "(" + form.get().parameters() + ")");
        } else if (form.isPresent()) {
            return form.get().lowering().apply(lowering, arguments);
        }
        try {
            FunctionDefinition function =
                    lowering.functions().find(name.text()).orElseThrow(() -> unknown(lowering, name));
            return CallBuilder.of(name.upper(), function, Operand.values(arguments));
        } catch (Misuse e) {
            throw e.culprit(new Operand(Expressions.NULL, name::offset), arguments)
                    .mistake(e.problem(), e.hint());
        }
    }

    private static SqlException unknown(SqlLowering lowering, Word name) {
        List<String> known = Stream.concat(
                        lowering.functions().names().stream(),
                        SpecialForms.ALL.stream().flatMap(form -> form.names().stream()))
                .map(other -> other.toUpperCase(Locale.ROOT))
                .toList();
        return name.mistake(
                "there is no function '" + name.text() + "'",
                Spelling.closest(name.upper(), known)
                        .map(close -> "did you mean '" + close + "'?")
                        .orElse("the functions are listed in docs/functions.md"));
    }
}
