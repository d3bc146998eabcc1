package dev.cannery.codegen.internal.emit.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic.Operator;
import dev.cannery.codegen.internal.plan.tree.Expression.Compare.Relation;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Decimals of random types, at their limits too, against {@link BigDecimal}: the quick paths must change no digit. */
class NumbersTest {
    private final Random random = new Random(1);

    @Test
    void arithmeticOrderAndCastsAreExact(@TempDir Path folder) throws Exception {
        List<Column> columns = new ArrayList<>();
        for (Type type : List.of(
                Type.TINYINT,
                Type.INT,
                Type.BIGINT,
                Type.BIGINT_UNSIGNED,
                Type.decimal(18, 0),
                Type.decimal(18, 18),
                Type.decimal(19, 2))) {
            columns.add(new Column("c" + columns.size(), type));
        }
        while (columns.size() < 20) {
            int precision = 1 + random.nextInt(random.nextInt(4) == 0 ? 30 : 12);
            columns.add(new Column("c" + columns.size(), Type.decimal(precision, random.nextInt(precision + 1))));
        }
        Row row = new Row(Schema.of(columns));
        Steps steps = new Steps(row, folder);
        List<Supplier<Object>> expected = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            Column first = columns.get(random.nextInt(columns.size()));
            Column second = columns.get(4 + random.nextInt(columns.size() - 4));
            Expression left = new Expression.Read(i % 2 == 0 ? first : second);
            Expression right = new Expression.Read(i % 2 == 0 ? second : first);
            Operator operator = Operator.values()[i % Operator.values().length];
            Expression result = Expressions.arithmetic(operator, left, right);
            Column column = new Column("v", result.type());
            steps.add(Statement.block(new Statement.Write(column, result), new Statement.Emit(0)), column);
            expected.add(() -> "{\"v\":"
                    + apply(operator, value(row, left), value(row, right)).toPlainString() + "}");
            steps.add(new Expression.Compare(Relation.LESS, left, right));
            expected.add(() -> value(row, left).compareTo(value(row, right)) < 0);
            steps.add(new Expression.Cast(new Expression.Read(first), second.type()));
            expected.add(() -> rounded(value(row, new Expression.Read(first)), second.type()));
        }
        steps.compile();
        for (int count = 0; count < 200; count++) {
            columns.forEach(column -> fill(row.cell(column)));
            for (int i = 0; i < expected.size(); i++) {
                int step = i;
                Object actual = steps.run(step).get(0);
                assertThat(actual instanceof BadRowException ? "bad" : actual)
                        .as(() -> steps.source(step) + row)
                        .isEqualTo(outcome(expected.get(step)));
            }
        }
    }

    private static Object outcome(Supplier<Object> expected) {
        try {
            return expected.get();
        } catch (ArithmeticException e) {
            return "bad";
        }
    }

    private static Object rounded(BigDecimal value, Type type) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.precision() > type.precision() ? "bad" : rounded;
    }

    private static BigDecimal apply(Operator operator, BigDecimal left, BigDecimal right) {
        int scale = Math.max(left.scale(), right.scale());
        BigDecimal result =
                switch (operator) {
                    case ADD -> left.add(right);
                    case SUBTRACT -> left.subtract(right);
                    case MULTIPLY -> left.multiply(right);
                    case DIVIDE -> left.divide(right, Math.max(scale, 6), RoundingMode.HALF_UP);
                    case REMAINDER -> left.remainder(right).setScale(scale);
                };
        if (result.precision() > Type.MAX_PRECISION) {
            throw new ArithmeticException();
        }
        return result;
    }

    private static BigDecimal value(Row row, Expression read) {
        return new BigDecimal(
                row.cell(((Expression.Read) read).column()).value().toString());
    }

    private void fill(Cell cell) {
        Type type = cell.type();
        BigInteger greatest = DecimalTypes.greatest(type).unscaledValue();
        boolean negative = !type.isUnsigned() && random.nextBoolean();
        if (type.kind() == Kind.INTEGER && !type.isUnsigned() && !negative) {
            greatest = greatest.subtract(BigInteger.ONE);
        }
        BigInteger digits =
                switch (random.nextInt(3)) {
                    case 0 -> greatest;
                    case 1 -> BigInteger.valueOf(random.nextInt(6));
                    default -> new BigInteger(greatest.bitLength(), random).mod(greatest);
                };
        digits = negative ? digits.negate() : digits;
        cell.setValue(type.kind() == Kind.DECIMAL ? new BigDecimal(digits, type.scale()) : digits);
    }
}
