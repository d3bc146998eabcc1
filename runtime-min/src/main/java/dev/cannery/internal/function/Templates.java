package dev.cannery.internal.function;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CEL's {@code format}: the clauses {@code %s %d %f %e %b %o %x %X} and {@code %%}, in no locale. */
public final class Templates {
    private static final int DEFAULT_PRECISION = 6;
    private static final int MOST_PRECISION_DIGITS = 3;

    private Templates() {}

    @BuiltIn(".format")
    @TypeRule("fittingTemplate")
    public static String format(String template, List<?> arguments) {
        StringBuilder out = new StringBuilder();
        int used = 0;
        int at = 0;
        for (int clause = template.indexOf('%'); clause >= 0; clause = template.indexOf('%', at)) {
            out.append(template, at, clause);
            at = clause + 1;
            int precision = DEFAULT_PRECISION;
            if (template.startsWith(".", at)) {
                int digits = ++at;
                while (at < template.length()
                        && at < digits + MOST_PRECISION_DIGITS
                        && Character.isDigit(template.charAt(at))) {
                    at++;
                }
                precision = at == digits ? 0 : Integer.parseInt(template, digits, at, 10);
            }
            char verb = at < template.length() ? template.charAt(at++) : ' ';
            if (verb == '%') {
                out.append('%');
            } else if ("sdfeboxX".indexOf(verb) < 0) {
                throw new BadRowException("expected one of s d f e b o x X after the percent sign", template);
            } else if (used == arguments.size()) {
                throw new BadRowException("the format has more clauses than there are values", template);
            } else {
                out.append(clause(verb, precision, arguments.get(used++)));
            }
        }
        return out.append(template, at, template.length()).toString();
    }

    /** Tries a constant template on nulls, which every clause takes. */
    static Type fittingTemplate(CallSite call) {
        try {
            call.constant(0, String.class)
                    .ifPresent(template ->
                            format(template, Collections.nCopies(call.length(1).orElse(template.length()), null)));
            return call.result();
        } catch (BadRowException e) {
            throw call.mistake(
                    CallSite.WHOLE_CALL, e.reason(), "a format looks like '%s costs %.2f'.format([name, price])");
        }
    }

    private static String clause(char verb, int precision, @Nullable Object given) {
        if (verb == 's' || given == null) {
            return text(given);
        }
        Object value = Values.plain(given);
        if (value instanceof Number number && (verb == 'd' || verb == 'f' || verb == 'e')) {
            if (verb == 'd' || !Double.isFinite(number.doubleValue())) {
                return text(value);
            }
            return verb == 'f' ? fixed(number, precision) : scientific(number, precision);
        } else if (verb == 'X') {
            return clause('x', precision, value).toUpperCase(Locale.ROOT);
        } else if (value instanceof Long || value instanceof BigInteger) {
            return new BigInteger(value.toString()).toString(verb == 'b' ? 2 : verb == 'o' ? 8 : 16);
        } else if (verb == 'b' && value instanceof Boolean truth) {
            return truth ? "1" : "0";
        } else if (verb == 'x' && (value instanceof String || value instanceof byte[])) {
            return HexFormat.of().formatHex(CelConversions.toBytes(value));
        }
        throw Values.unsupported("%" + verb, value);
    }

    private static String fixed(Number number, int precision) {
        return sign(number)
                + magnitude(number).setScale(precision, rounding(number)).toPlainString();
    }

    private static String scientific(Number number, int precision) {
        BigDecimal rounded = magnitude(number).round(new MathContext(precision + 1, rounding(number)));
        int exponent = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        return sign(number)
                + rounded.movePointLeft(exponent).setScale(precision).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static String sign(Number number) {
        return Math.copySign(1, number.doubleValue()) < 0 ? "-" : "";
    }

    private static BigDecimal magnitude(Number number) {
        return (number instanceof Double real ? new BigDecimal(real) : Decimals.exact(number)).abs();
    }

    private static RoundingMode rounding(Number number) {
        return number instanceof BigDecimal ? RoundingMode.HALF_UP : RoundingMode.HALF_EVEN;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Templates::text).collect(joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .sorted(Comparator.comparing(entry -> text(entry.getKey()), Comparisons::strings))
                    .map(entry -> text(entry.getKey()) + ": " + text(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value == null ? "null" : CelConversions.toText(value);
    }
}
