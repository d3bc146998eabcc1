package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.function.CallBuilder;
import dev.cannery.codegen.internal.check.function.Constants;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic.Operator;
import dev.cannery.codegen.internal.plan.tree.Expression.Compare.Relation;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.Slices;
import dev.cannery.internal.function.library.SqlArithmetic;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.parser.ASTNodeAccess;

/** Lowers the operators that stand between two values, and the signs. */
final class SqlOperators {
    private SqlOperators() {}

    static Optional<Expression> lower(SqlLowering lowering, BinaryExpression node) {
        String symbol = node.getStringExpression();
        return switch (symbol) {
            case "AND", "OR" ->
                Optional.of(new Expression.Logic(
                        Expression.Connective.valueOf(symbol),
                        chain(lowering, node).stream()
                                .map(operand -> operand.condition(symbol))
                                .toList()));
            case "||" -> Optional.of(concat(Operand.values(chain(lowering, node))));
            default ->
                Stream.of(Operator.values())
                        .filter(operator -> operator.symbol().equals(symbol))
                        .findFirst()
                        .map(operator -> arithmetic(lowering, operator, node))
                        .or(() -> relation(symbol).map(relation -> compare(lowering, relation, node)));
        };
    }

    private static Optional<Relation> relation(String symbol) {
        String java = symbol.equals("=") ? "==" : symbol.equals("<>") ? "!=" : symbol;
        return Stream.of(Relation.values())
                .filter(relation -> relation.symbol().equals(java))
                .findFirst();
    }

    /** The operands of a run of one operator. */
    private static List<Operand> chain(SqlLowering lowering, BinaryExpression node) {
        Deque<ASTNodeAccess> nodes = new ArrayDeque<>();
        ASTNodeAccess left = node;
        while (left instanceof BinaryExpression link && link.getClass() == node.getClass()) {
            nodes.push(link.getRightExpression());
            left = link.getLeftExpression();
        }
        nodes.push(left);
        return lowering.lowerAll(List.copyOf(nodes));
    }

    static List<Operand> sides(SqlLowering lowering, BinaryExpression node) {
        return lowering.lowerAll(List.of(node.getLeftExpression(), node.getRightExpression()));
    }

    private static Expression compare(SqlLowering lowering, Relation relation, BinaryExpression node) {
        List<Operand> sides = sides(lowering, node);
        if (sides.stream().anyMatch(Operand::isNull)) {
            lowering.scope()
                    .warning(
                            lowering.query().source(),
                            "a comparison with NULL is never true",
                            "write IS NULL or IS NOT NULL");
        }
        return SqlCoercions.compare(relation, sides.get(0), sides.get(1));
    }

    /** Joins values as text, or bytes as bytes. It goes by halves, so that a long run is not copied over and over. */
    static Expression concat(List<Expression> values) {
        if (values.size() > 1) {
            boolean bytes = values.stream().allMatch(value -> value.type().kind() == Kind.BYTES);
            Function<List<Expression>, Expression> half = part -> bytes && part.size() == 1
                    ? part.get(0)
                    : CallBuilder.cast(concat(part), bytes ? Type.BYTES : Type.STRING);
            int middle = values.size() / 2;
            return Overloads.call(
                    Slices.class,
                    "concat",
                    half.apply(values.subList(0, middle)),
                    half.apply(values.subList(middle, values.size())));
        }
        return values.isEmpty() ? Expressions.literal("") : CallBuilder.cast(values.get(0), Type.STRING);
    }

    private static Expression arithmetic(SqlLowering lowering, Operator operator, BinaryExpression node) {
        Optional<Word> after = interval(lowering, node.getRightExpression());
        Optional<Word> before = interval(lowering, node.getLeftExpression());
        if (after.isPresent() && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
            return shift(
                    lowering,
                    lowering.lower(node.getLeftExpression()),
                    after.get(),
                    operator == Operator.ADD ? '+' : '-');
        } else if (before.isPresent() && operator == Operator.ADD) {
            return shift(lowering, lowering.lower(node.getRightExpression()), before.get(), '+');
        }
        List<Operand> sides = sides(lowering, node);
        return arithmetic(operator, sides.get(0), sides.get(1));
    }

    private static Optional<Word> interval(SqlLowering lowering, ASTNodeAccess node) {
        return node instanceof net.sf.jsqlparser.schema.Column column
                ? Optional.of(lowering.word(column.getColumnName())).filter(word -> word.role() == Word.Role.INTERVAL)
                : Optional.empty();
    }

    private static Expression shift(SqlLowering lowering, Operand time, Word interval, char sign) {
        String[] parts = interval.text().split("\\s+");
        Operand count = new Operand(Expressions.NULL, interval::offset);
        count = count.with(count.unlessBad(() -> Constants.parse(parts[0], List.of(Type.BIGINT))));
        List<Operand> arguments =
                List.of(time, count.with(signed(sign, count)), count.with(Expressions.literal(parts[1])));
        return SqlCalls.call(lowering, new Word(Word.Role.PLAIN, "DATEADD", interval.offset()), arguments);
    }

    static Expression arithmetic(Operator operator, Operand left, Operand right) {
        checkNumber(operator.symbol(), left);
        checkNumber(operator.symbol(), right);
        if (left.isNull() || right.isNull()) {
            return left.isNull() && right.isNull()
                    ? Expressions.NULL
                    : new Expression.Literal(
                            (left.isNull() ? right : left).type().nullable(), null);
        }
        Expression result = Expressions.arithmetic(operator, left.value(), right.value());
        Kind kind = result.type().kind();
        if (kind == Kind.DOUBLE) {
            return Overloads.call(
                    SqlArithmetic.class,
                    operator.name().toLowerCase(Locale.ROOT),
                    CallBuilder.cast(left.value(), Type.DOUBLE),
                    CallBuilder.cast(right.value(), Type.DOUBLE));
        } else if (operator == Operator.DIVIDE && kind == Kind.DECIMAL && isInteger(left) && isInteger(right)) {
            return Overloads.returning(
                    DecimalTypes.holding(DecimalTypes.greatest(left.type()), 0),
                    Overloads.call(SqlArithmetic.class, "quotient", left.value(), right.value()));
        } else if (kind == Kind.DECIMAL
                && DecimalTypes.scale(operator, left.type(), right.type()) > Type.MAX_PRECISION) {
            throw right.mistake(
                    "the product would have more than " + Type.MAX_PRECISION + " digits after its point",
                    "ROUND one side first");
        }
        return result;
    }

    private static boolean isInteger(Operand operand) {
        return operand.kind() == Kind.INTEGER;
    }

    private static void checkNumber(String symbol, Operand operand) {
        if (!operand.kind().isNumber() && !operand.isNull()) {
            String hint = Casts.isInstant(operand.type()) || operand.kind() == Kind.TIME
                    ? "use DATEADD or DATEDIFF, or add an INTERVAL '1' DAY"
                    : "convert it with CAST(x AS type); texts are joined with ||";
            throw operand.mistake(symbol + " takes numbers, but this is " + operand.typeName(), hint);
        }
    }

    static Expression signed(char sign, Operand operand) {
        checkNumber(String.valueOf(sign), operand);
        if (sign == '+' || operand.isNull()) {
            return operand.value();
        } else if (Casts.isFloating(operand.type())) {
            return Expressions.arithmetic(Operator.MULTIPLY, operand.value(), Expressions.literal(-1.0));
        }
        return Constants.of(operand.value(), Number.class)
                .<Expression>map(number -> LiteralValues.exact(new BigDecimal(number.toString()).negate()))
                .orElseGet(() -> Expressions.arithmetic(Operator.SUBTRACT, Expressions.literal(0), operand.value()));
    }
}
