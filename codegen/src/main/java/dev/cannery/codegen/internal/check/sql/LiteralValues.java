package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.HexValue;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.parser.ASTNodeAccess;

/** Lowers literals. A number is exact unless it has an exponent. */
final class LiteralValues {
    private static final Pattern PARAM = Pattern.compile("\\$\\{([^}]*)}");

    private LiteralValues() {}

    static Optional<Expression> lower(SqlLowering lowering, ASTNodeAccess node) {
        if (node instanceof NullValue) {
            return Optional.of(Expressions.NULL);
        } else if (node instanceof BooleanValue truth) {
            return Optional.of(Expressions.literal(truth.getValue()));
        } else if (node instanceof LongValue || node instanceof DoubleValue) {
            return Optional.of(number(lowering, node));
        } else if (node instanceof StringValue text) {
            return Optional.of(text(lowering, lowering.word(text.toString()).text()));
        } else if (node instanceof DateTimeLiteralExpression time) {
            Word text = lowering.word(time.getValue());
            return Optional.of(Converting.cast(
                    new Operand(text(lowering, text.text()), text::offset),
                    lowering.word(time.getType().name(), node)));
        } else if (node instanceof HexValue hex) {
            return Optional.of(new Expression.Literal(Type.BYTES.notNull(), bytes(lowering, hex)));
        }
        return Optional.empty();
    }

    private static Expression number(SqlLowering lowering, ASTNodeAccess node) {
        String digits = node.toString();
        if (digits.contains("E")) {
            double value = Double.parseDouble(digits);
            if (Double.isInfinite(value)) {
                throw lowering.mistake(
                        node, "this number is too large for a double", "a double goes up to about 1.8e308");
            }
            return Expressions.literal(value);
        }
        BigDecimal value = new BigDecimal(digits);
        if (Math.max(value.precision(), value.scale()) > Type.MAX_PRECISION) {
            throw lowering.mistake(
                    node, "this number has more than " + Type.MAX_PRECISION + " digits", "add e0 to make it a double");
        }
        return node instanceof LongValue ? exact(value) : Expressions.literal(value);
    }

    /** A {@code bigint} if it is one, and else a decimal. */
    static Expression.Literal exact(BigDecimal value) {
        return value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE
                ? Expressions.literal(value.longValue())
                : Expressions.literal(value);
    }

    /** A text, in which each {@code ${param}} stands for the param's value: it is joined in, and is never SQL. */
    private static Expression text(SqlLowering lowering, String text) {
        Map<String, Type> params = lowering.scope().params();
        List<Expression> pieces = new ArrayList<>();
        int copied = 0;
        for (Matcher param = PARAM.matcher(text); param.find(); ) {
            Type type = params.get(param.group(1));
            if (type != null) {
                pieces.add(Expressions.literal(text.substring(copied, param.start())));
                pieces.add(new Expression.Param(param.group(1), type));
                copied = param.end();
            }
        }
        pieces.add(Expressions.literal(text.substring(copied)));
        pieces.removeIf(Expressions.literal("")::equals);
        return SqlOperators.concat(pieces);
    }

    private static byte[] bytes(SqlLowering lowering, HexValue hex) {
        try {
            return HexFormat.of().parseHex(hex.getValue().strip().substring(1).replace("'", ""));
        } catch (IllegalArgumentException e) {
            throw lowering.mistake(hex, "expected two hex digits for each byte", "write X'00ff'");
        }
    }
}
