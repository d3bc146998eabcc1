package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.check.js.lower.Operands.isDynamic;
import static dev.cannery.codegen.internal.check.js.lower.Operands.isNumeric;
import static dev.cannery.codegen.internal.check.js.lower.Operands.number;
import static dev.cannery.codegen.internal.check.js.lower.Operands.text;
import static dev.cannery.codegen.internal.check.js.lower.Operands.truthy;
import static dev.cannery.codegen.internal.plan.tree.Expressions.literal;
import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Compare.Relation;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.js.Arithmetic;
import dev.cannery.internal.function.js.Coercions;
import dev.cannery.internal.function.js.Members;
import dev.cannery.internal.function.js.Relations;
import dev.cannery.internal.function.js.Rope;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** JavaScript's operators: on Java's primitives where the operands' types allow, and else by their general rules. */
final class JsOperators {
    private final Body body;

    JsOperators(Body body) {
        this.body = body;
    }

    Expression binary(ScriptNode node, Expression left, Expression right) {
        return switch (node.text()) {
            case "===" -> same(left, right);
            case "!==" -> new Expression.Not(same(left, right));
            case "==" -> alike(left, right);
            case "!=" -> new Expression.Not(alike(left, right));
            case "<" -> order(Relation.LESS, left, right);
            case "<=" -> order(Relation.LESS_OR_EQUAL, left, right);
            case ">" -> order(Relation.GREATER, left, right);
            case ">=" -> order(Relation.GREATER_OR_EQUAL, left, right);
            case "in" -> call(Members.class, "has", left, right);
            case "instanceof" -> throw new NeedsInterpreter(node, "'instanceof'");
            case "+" -> add(left, right);
            default -> arithmetic(node.text(), left, right);
        };
    }

    static Expression same(Expression left, Expression right) {
        if (Expressions.isNull(left) || Expressions.isNull(right)) {
            return new Expression.IsNull(Expressions.isNull(left) ? right : left);
        } else if (left.type().equals(Operands.NUMBER) && right.type().equals(Operands.NUMBER)) {
            return new Expression.Compare(Relation.EQUAL, left, right);
        } else if (Ropes.isRead(left)
                && right instanceof Expression.Literal literal
                && literal.value() instanceof String text
                && text.length() <= Rope.SHORT) {
            return call(Relations.class, "same", Ropes.unread(left), right); // No rope is that short.
        }
        return isUtf8(left) && isUtf8(right)
                ? new Expression.Compare(Relation.SAME, left, right)
                : call(Relations.class, "same", left, right);
    }

    /** Such texts are compared as bytes, with no string made. */
    private static boolean isUtf8(Expression value) {
        return value instanceof Expression.Literal literal
                ? literal.value() instanceof String text
                        && StandardCharsets.UTF_8.newEncoder().canEncode(text)
                : value.type().kind() == Kind.STRING && Operands.isInCell(value);
    }

    private static Expression alike(Expression left, Expression right) {
        if (Expressions.isNull(right) || right.equals(Operands.UNDEFINED)) {
            return Operands.isNullish(left);
        }
        return !isDynamic(left) && left.type().kind() == right.type().kind()
                ? same(left, right)
                : call(Relations.class, "alike", left, right);
    }

    private static Expression order(Relation relation, Expression left, Expression right) {
        return isNumeric(left) && isNumeric(right)
                ? new Expression.Compare(relation, number(left), number(right))
                : new Expression.Compare(relation, call(Relations.class, "order", left, right), literal(0.0));
    }

    private static Expression add(Expression left, Expression right) {
        if (left.type().equals(Operands.TEXT) || right.type().equals(Operands.TEXT)) {
            return Operands.concat(text(left), text(right));
        }
        if (Ropes.mayRead(left) || Ropes.mayRead(right)) {
            return Ropes.add(left, right, Type.JSON);
        }
        return isNumeric(left) && isNumeric(right)
                ? arithmetic("+", left, right)
                : call(Arithmetic.class, "add", left, right);
    }

    /** The result is a BigInt only if both operands are, so one of a known type makes it a number. */
    private static Expression arithmetic(String operator, Expression left, Expression right) {
        if (isDynamic(left) && isDynamic(right)) {
            return call(Arithmetic.class, "apply", literal(operator), left, right);
        }
        Expression first = isDynamic(left) ? call(Arithmetic.class, "besideNumber", left) : number(left);
        Expression second = isDynamic(right) ? call(Arithmetic.class, "besideNumber", right) : number(right);
        return Stream.of(Expression.Arithmetic.Operator.values())
                .filter(known -> known.symbol().equals(operator))
                .<Expression>map(known -> Expressions.arithmetic(known, first, second))
                .findFirst()
                .orElseGet(() -> call(Arithmetic.class, "onNumbers", literal(operator), first, second));
    }

    Expression unary(String operator, Expression operand) {
        return switch (operator) {
            case "!" -> new Expression.Not(truthy(operand));
            case "+" -> number(operand);
            case "-" ->
                operand instanceof Expression.Literal constant && constant.value() instanceof Double value
                        ? literal(-value)
                        : withWhole("*", numeric(operand), -1);
            case "~" -> withWhole("^", numeric(operand), -1);
            case "typeof" -> call(Coercions.class, "typeOf", operand);
            default -> {
                body.pin(operand);
                yield Operands.UNDEFINED;
            }
        };
    }

    /** The operand as a number or a BigInt, evaluated now. */
    Expression numeric(Expression operand) {
        return body.pin(isDynamic(operand) ? call(Coercions.class, "numeric", operand) : number(operand));
    }

    /** Applies an operator to a {@link #numeric} value and a whole number of the same type. */
    static Expression withWhole(String operator, Expression numeric, double whole) {
        return arithmetic(
                operator,
                numeric,
                isDynamic(numeric) ? call(Arithmetic.class, "like", numeric, literal(whole)) : literal(whole));
    }

    Expression logical(String operator, Expression given, Supplier<Expression> right) {
        if (given.type().equals(Operands.TRUTH) && !operator.equals("??")) {
            return operator.equals("&&")
                    ? body.choose(given, right, () -> literal(false))
                    : body.choose(given, () -> literal(true), right);
        }
        Expression left = body.pin(given);
        return switch (operator) {
            case "&&" -> body.choose(truthy(left), right, () -> left);
            case "||" -> body.choose(truthy(left), () -> Operands.present(left), right);
            default -> body.choose(Operands.isNullish(left), right, () -> Operands.present(left));
        };
    }
}
