package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Cells;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tells which parts of one step may make a bad row. It errs on the safe side: whatever it does not know to be harmless
 * may fail, which goes for nearly all work on nested and dynamic values.
 *
 * <p>Besides an operation itself, two things can fail: the conversion of a value to the type of the place that it goes
 * to, and the storing of a Java object in a cell, which refuses half a surrogate pair or the year 10000.
 */
public final class Fallibility {
    private final IdentityHashMap<Tree, Boolean> verdicts = new IdentityHashMap<>();

    /** The type of each variable, if all its declarations agree and reading it cannot throw a kept failure. */
    private final Map<String, Optional<Type>> variables = new HashMap<>();

    /** For each variable that never changes, the value or the array that it is taken from. */
    private final Map<String, Expression> definitions = new HashMap<>();

    public Fallibility(Statement step) {
        for (Tree tree : Trees.all(step)) {
            if (tree instanceof Expression.Let let) {
                define(
                        let.variable(),
                        let.value().type().withNullable(let.variable().type().isNullable()),
                        let.value());
            } else if (tree instanceof Statement.ForEach loop
                    && loop.array().type().kind() == Kind.ARRAY) {
                define(loop.element(), loop.array().type().element(), loop.array());
                declare(loop.index(), Optional.of(Type.BIGINT.notNull()));
            } else if (tree instanceof Statement.Declare declare) {
                declare(declare.variable(), Optional.of(declare.variable().type()));
            } else if (tree instanceof Expression.Bind bind) {
                declare(bind.variable(), Optional.empty());
            } else if (tree instanceof Expression.Quantify quantify) {
                declare(quantify.element(), Optional.empty());
            } else if (tree instanceof Expression.Collect collect) {
                declare(collect.element(), Optional.empty());
            }
        }
    }

    private void define(Expression.Local variable, Type type, Expression from) {
        boolean first = !variables.containsKey(variable.name());
        declare(variable, Optional.of(type));
        if (first) {
            definitions.put(variable.name(), from);
        }
    }

    private void declare(Expression.Local variable, Optional<Type> type) {
        definitions.remove(variable.name());
        variables.merge(variable.name(), type, (one, other) -> one.equals(other) ? one : Optional.empty());
    }

    /** Whether a part of the step, with all that is below it, may make a bad row. */
    public boolean mayFail(Tree tree) {
        Boolean verdict = verdicts.get(tree);
        if (verdict == null) {
            verdict = !isSafe(tree);
            for (Tree part : evaluatedParts(tree)) {
                verdict = verdict || mayFail(part);
            }
            verdicts.put(tree, verdict);
        }
        return verdict;
    }

    /** Whether anything but a {@link Statement.Write} may make a bad row. */
    public boolean mayFailOutsideWrites(Tree tree) {
        if (tree instanceof Statement.Write || !mayFail(tree)) {
            return false;
        }
        return !isSafe(tree) || evaluatedParts(tree).stream().anyMatch(this::mayFailOutsideWrites);
    }

    /** The parts whose failure is the node's. A call that is made once fails the build or the start, never a row. */
    private static List<? extends Tree> evaluatedParts(Tree tree) {
        if (tree instanceof Expression.Try attempt) {
            return List.of(attempt.fallback());
        } else if (tree instanceof Expression.Reused || Trees.isMadeOnce(tree)) {
            return List.of();
        }
        return Trees.parts(tree);
    }

    /** Whether the node itself cannot fail, given that its parts have not. */
    private boolean isSafe(Tree tree) {
        if (tree instanceof Statement statement) {
            return isSafe(statement);
        } else if (tree instanceof Expression.Local local) {
            return variables
                    .getOrDefault(local.name(), Optional.empty())
                    .filter(declared -> widens(declared, local.type()))
                    .isPresent();
        } else if (tree instanceof Expression.Call call) {
            return call.isMadeOnce() || isSafe(call);
        } else if (tree instanceof Expression.Arithmetic arithmetic) {
            return isSafe(arithmetic);
        } else if (tree instanceof Expression.Cast cast) {
            return converts(cast.value(), cast.type());
        } else if (tree instanceof Expression.Compare compare) {
            return areComparable(compare.left().type(), compare.right().type());
        } else if (tree instanceof Expression.Member member) {
            return member.constants().stream()
                    .allMatch(constant -> constant.value() == null
                            || areComparable(member.value().type(), constant.type()));
        } else if (tree instanceof Expression.Not || tree instanceof Expression.Logic) {
            return Trees.parts(tree).stream().allMatch(operand -> isBoolean((Expression) operand));
        } else if (tree instanceof Expression.Conditional choice) {
            return isBoolean(choice.condition())
                    && converts(choice.then(), choice.type())
                    && converts(choice.otherwise(), choice.type());
        } else if (tree instanceof Expression.Coalesce first) {
            return first.values().stream()
                            .allMatch(value -> converts(value, first.type().nullable()))
                    && (first.type().isNullable() || !first.values().stream().allMatch(Fallibility::isNullable));
        } else if (tree instanceof Expression.Try attempt) {
            return converts(attempt.fallback(), attempt.type());
        } else if (tree instanceof Expression.Field field) {
            return isInCell(field.struct());
        } else if (tree instanceof Expression.Size size) {
            return size.value().type().kind() != Kind.JSON;
        }
        return tree instanceof Expression.Literal
                || tree instanceof Expression.Read
                || tree instanceof Expression.Param
                || tree instanceof Expression.Metadata
                || tree instanceof Expression.Now
                || tree instanceof Expression.IsNull
                || tree instanceof Expression.Let
                || tree instanceof Expression.Sequence
                || isKept(tree);
    }

    private boolean isSafe(Statement statement) {
        if (statement instanceof Statement.Write write) {
            return converts(write.value(), write.column().type()) && fitsCell(write.value());
        } else if (statement instanceof Statement.If branch) {
            return isBoolean(branch.condition());
        } else if (statement instanceof Statement.While loop) {
            return isBoolean(loop.condition());
        } else if (statement instanceof Statement.ForEach loop) {
            return loop.array().type().kind() == Kind.ARRAY && isInCell(loop.array());
        } else if (statement instanceof Statement.Declare declare) {
            return isScalar(declare.value().type())
                    && converts(declare.value(), declare.variable().type());
        } else if (statement instanceof Statement.Assign assign) {
            return isScalar(assign.value().type())
                    && converts(assign.value(), assign.variable().type());
        }
        return !(statement instanceof Statement.Fail || statement instanceof Statement.Append);
    }

    private boolean isSafe(Expression.Call call) {
        JavaFunction function = call.function();
        boolean mayBeNull = function.result().nullable();
        for (int i = 0; i < call.arguments().size(); i++) {
            Expression argument = call.arguments().get(i);
            ParameterType parameter = function.parameter(i);
            mayBeNull |= isNullable(argument) && !parameter.nullable();
            if (!passes(argument, parameter)) {
                return false;
            }
        }
        Type declared = function.result().type().withNullable(mayBeNull);
        return function.isTotal() && isScalar(declared) && widens(declared, call.type());
    }

    private boolean passes(Expression argument, ParameterType parameter) {
        Class<?> taken = parameter.javaClass();
        if (argument instanceof Expression.Call made && made.isMadeOnce()) {
            return made.function().result().javaClass() == taken;
        }
        return isScalar(argument.type())
                && converts(
                        argument,
                        taken == int.class
                                ? Type.INT
                                : parameter.typeFor(argument.type()).nullable())
                && (!Cell.class.isAssignableFrom(taken) || fitsCell(argument));
    }

    private static boolean isSafe(Expression.Arithmetic arithmetic) {
        Type type = arithmetic.type();
        List<Expression> operands = List.of(arithmetic.left(), arithmetic.right());
        if (!operands.stream().allMatch(operand -> operand.type().kind().isNumber())
                || (Expressions.anyNullable(operands) && !type.isNullable())) {
            return false;
        } else if (type.kind() == Kind.DOUBLE) {
            return true;
        } else if (operands.stream().anyMatch(operand -> Casts.isFloating(operand.type()))) {
            return false;
        }
        BigDecimal left = DecimalTypes.greatest(arithmetic.left());
        BigDecimal right = DecimalTypes.greatest(arithmetic.right());
        boolean signed = type.nullable().equals(Type.BIGINT)
                && operands.stream().allMatch(operand -> widens(operand.type(), Type.BIGINT));
        BigDecimal limit = signed
                ? BigDecimal.valueOf(Long.MAX_VALUE)
                : type.kind() == Kind.DECIMAL && type.precision() < Type.MAX_PRECISION
                        ? DecimalTypes.greatest(type)
                        : BigDecimal.ONE.negate();
        return switch (arithmetic.operator()) {
            case ADD, SUBTRACT -> left.add(right).compareTo(limit) <= 0;
            case MULTIPLY -> left.multiply(right).compareTo(limit) <= 0;
            case DIVIDE, REMAINDER ->
                signed
                        && arithmetic.right() instanceof Expression.Literal divisor
                        && divisor.value() instanceof Long number
                        && number > 0;
        };
    }

    private static boolean areComparable(Type left, Type right) {
        if (left.kind().isNumber() && right.kind().isNumber()) {
            // A decimal has no order beside NaN.
            return !((left.kind() == Kind.DECIMAL && Casts.isFloating(right))
                    || (right.kind() == Kind.DECIMAL && Casts.isFloating(left)));
        }
        return (isScalar(left) && left.kind() == right.kind()) || (Casts.isInstant(left) && Casts.isInstant(right));
    }

    /** Whether the value always converts to this type. */
    private boolean converts(Expression value, Type to) {
        Type from = value.type();
        if (Expressions.isNull(value)) {
            return to.isNullable();
        } else if (isNullable(value) && !to.isNullable()) {
            return false;
        } else if (!isScalar(from)) {
            return from.nullable().equals(to.nullable()) && isInCell(value);
        } else if (Casts.isExact(from)
                && Casts.isExact(to)
                && value instanceof Expression.Literal
                && !to.isUnsigned()) {
            return DecimalTypes.scale(from) <= DecimalTypes.scale(to)
                    && DecimalTypes.greatest(value).compareTo(DecimalTypes.greatest(to)) < 0;
        }
        return widens(from.notNull(), to) || (Casts.isInstant(from) && Casts.isInstant(to) && fitsCell(value));
    }

    /** Whether each value of one type has an equal, or for a {@code double} a nearest one, in the other. */
    private static boolean widens(Type from, Type to) {
        if (from.isNullable() && !to.isNullable()) {
            return false;
        } else if (from.nullable().equals(to.nullable())) {
            return true;
        }
        return switch (to.kind()) {
            case STRING -> from.kind() == Kind.STRING && to.length() == 0;
            case DOUBLE -> from.kind().isNumber();
            case INTEGER ->
                from.kind() == Kind.INTEGER && to.bits() > from.bits() && (from.isUnsigned() || !to.isUnsigned());
            case DECIMAL ->
                Casts.isExact(from)
                        && DecimalTypes.scale(from) <= to.scale()
                        && DecimalTypes.greatest(from).compareTo(DecimalTypes.greatest(to)) <= 0;
            default -> false;
        };
    }

    /** Whether a cell of the value's type is sure to take it. */
    private boolean fitsCell(Expression value) {
        Kind kind = value.type().kind();
        if (kind == Kind.BOOLEAN || kind == Kind.INTEGER || kind == Kind.DOUBLE || isInCell(value)) {
            return true;
        } else if (value instanceof Expression.Literal literal) {
            return literal.value() == null || (isScalar(literal.type()) && isAccepted(literal));
        } else if (value instanceof Expression.Conditional choice) {
            return fitsCell(choice.then()) && fitsCell(choice.otherwise());
        } else if (value instanceof Expression.Coalesce first) {
            return first.values().stream().allMatch(this::fitsCell);
        } else if (value instanceof Expression.Let let) {
            return fitsCell(let.body());
        } else if (value instanceof Expression.Cast cast) {
            return converts(cast.value(), cast.type()) && fitsCell(cast.value());
        } else if (isKept(value)) {
            return fitsCell((Expression) Trees.parts(value).get(0));
        }
        return value instanceof Expression.Arithmetic arithmetic && isSafe(arithmetic);
    }

    private static boolean isAccepted(Expression.Literal literal) {
        try {
            Cells.holding(literal.type(), literal.value());
            return true;
        } catch (BadRowException e) {
            return false;
        }
    }

    /** Whether the value lies in a cell already, and so has passed its checks. */
    private boolean isInCell(Expression value) {
        if (value instanceof Expression.Local local) {
            Expression definition = definitions.get(local.name());
            return definition != null && isInCell(definition);
        } else if (isKept(value)) {
            return isInCell((Expression) Trees.parts(value).get(0));
        }
        return value instanceof Expression.Read
                || value instanceof Expression.Param
                || (value instanceof Expression.Field field && isInCell(field.struct()))
                || (value instanceof Expression.Call call && call.function().fillsCell());
    }

    /** Whether it is one of the optimiser's marks on another value. */
    private static boolean isKept(Tree tree) {
        return tree instanceof Expression.Hoisted
                || tree instanceof Expression.Shared
                || tree instanceof Expression.Reused;
    }

    private static boolean isNullable(Expression value) {
        return value instanceof Expression.Literal literal
                ? literal.value() == null
                : value.type().isNullable();
    }

    private static boolean isBoolean(Expression value) {
        return value.type().kind() == Kind.BOOLEAN;
    }

    private static boolean isScalar(Type type) {
        return !type.kind().isNested();
    }
}
