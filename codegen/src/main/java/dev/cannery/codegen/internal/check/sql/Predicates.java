package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.function.Constants;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Compare.Relation;
import dev.cannery.codegen.internal.plan.tree.Expression.Connective;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.Slices;
import dev.cannery.internal.function.library.Like;
import dev.cannery.internal.function.library.TextEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.IsUnknownExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.ASTNodeAccess;

/** Lowers IS, IN, BETWEEN and LIKE, in three-valued logic. */
final class Predicates {
    private static final Expression UNKNOWN = new Expression.Literal(Type.BOOLEAN, null);

    private static final Pattern PLAIN_PATTERN = Pattern.compile("(%*+)([^%_\\\\]++)(%*+)");

    private Predicates() {}

    static Optional<Expression> lower(SqlLowering lowering, ASTNodeAccess node) {
        if (node instanceof IsNullExpression test) {
            return negated(
                    test.isNot(),
                    new Expression.IsNull(
                            lowering.lower(test.getLeftExpression()).value()));
        } else if (node instanceof IsUnknownExpression test) {
            return negated(
                    test.isNot(),
                    new Expression.IsNull(
                            lowering.lower(test.getLeftExpression()).condition("IS UNKNOWN")));
        } else if (node instanceof IsBooleanExpression test) {
            Expression truth =
                    lowering.lower(test.getLeftExpression()).condition(test.isTrue() ? "IS TRUE" : "IS FALSE");
            return negated(
                    test.isNot(), new Expression.Compare(Relation.SAME, truth, Expressions.literal(test.isTrue())));
        } else if (node instanceof IsDistinctExpression test) {
            List<Operand> sides = SqlOperators.sides(lowering, test);
            return negated(!test.isNot(), SqlCoercions.compare(Relation.SAME, sides.get(0), sides.get(1)));
        } else if (node instanceof Between test) {
            return negated(test.isNot(), between(lowering, test));
        } else if (node instanceof InExpression test) {
            return negated(test.isNot(), in(lowering, test));
        } else if (node instanceof LikeExpression test) {
            return negated(test.isNot(), like(lowering, test));
        }
        return Optional.empty();
    }

    private static Optional<Expression> negated(boolean not, Expression test) {
        return Optional.of(not ? new Expression.Not(test) : test);
    }

    private static Expression between(SqlLowering lowering, Between test) {
        List<Operand> parts = lowering.lowerAll(
                List.of(test.getLeftExpression(), test.getBetweenExpressionStart(), test.getBetweenExpressionEnd()));
        return lowering.once(
                parts.get(0),
                value -> new Expression.Logic(
                        Connective.AND,
                        List.of(
                                SqlCoercions.compare(Relation.GREATER_OR_EQUAL, value, parts.get(1)),
                                SqlCoercions.compare(Relation.LESS_OR_EQUAL, value, parts.get(2)))));
    }

    /** Constants are looked up together, however many there are. */
    private static Expression in(SqlLowering lowering, InExpression test) {
        if (!(test.getRightExpression() instanceof ExpressionList<?> list) || list.isEmpty()) {
            throw lowering.mistake(test, "IN takes a list of values in parentheses", "write x IN (1, 2)");
        }
        Operand subject = lowering.lower(test.getLeftExpression());
        List<Operand> choices = lowering.lowerAll(list);
        Operand present = subject.with(lowering.local("value", subject.type().notNull()));
        List<Expression.Literal> constants = new ArrayList<>();
        List<Expression> tests = new ArrayList<>();
        for (Operand choice : choices) {
            Expression value = SqlCoercions.comparable(subject.type(), choice);
            if (value instanceof Expression.Literal constant && constant.value() != null) {
                constants.add(constant);
            } else {
                tests.add(SqlCoercions.compare(Relation.EQUAL, present, choice));
            }
        }
        tests.add(0, new Expression.Member(present.value(), constants));
        return subject.isNull()
                ? UNKNOWN
                : new Expression.Let(
                        (Expression.Local) present.value(),
                        subject.value(),
                        new Expression.Logic(Connective.OR, tests));
    }

    private static Expression like(SqlLowering lowering, LikeExpression test) {
        List<Operand> sides = SqlOperators.sides(lowering, test);
        String keyword = test.getLikeKeyWord().name();
        if (!keyword.equals("LIKE") && !keyword.equals("ILIKE")) {
            return SqlCalls.call(lowering, lowering.word("REGEXP_LIKE", test), sides);
        }
        Operand written = sides.get(1);
        Expression escape = test.getEscape() == null
                ? Expressions.literal("")
                : lowering.lower(test.getEscape()).text("ESCAPE");
        Expression pattern = written.text(keyword);
        Expression escaped = Constants.of(pattern, String.class)
                .flatMap(text -> Constants.of(escape, String.class)
                        .map(mark -> written.unlessBad(() -> Like.escaped(text, mark))))
                .<Expression>map(Expressions::literal)
                .orElseGet(() -> Overloads.call(Like.class, "escaped", pattern, escape));
        UnaryOperator<Expression> cased = keyword.equals("LIKE") ? UnaryOperator.identity() : Predicates::lowerCase;
        return matches(cased.apply(sides.get(0).text(keyword)), cased.apply(escaped));
    }

    /** A constant pattern with wildcards only at its ends is a test for a prefix, a suffix or a part. */
    private static Expression matches(Expression text, Expression pattern) {
        Matcher plain =
                PLAIN_PATTERN.matcher(Constants.of(pattern, String.class).orElse(""));
        if (!plain.matches() || (plain.group(1) + plain.group(3)).isEmpty()) {
            return Overloads.call(Like.class, "matches", text, pattern);
        }
        String test = plain.group(1).isEmpty() ? "startsWith" : plain.group(3).isEmpty() ? "endsWith" : "contains";
        return Overloads.call(Slices.class, test, text, Expressions.literal(plain.group(2)));
    }

    private static Expression lowerCase(Expression text) {
        return Constants.of(text, String.class)
                .<Expression>map(constant -> Expressions.literal(constant.toLowerCase(Locale.ROOT)))
                .orElseGet(() -> Overloads.call(TextEdits.class, "lower", text));
    }
}
