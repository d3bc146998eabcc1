package dev.cannery.codegen.internal.check.function;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.Conversions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads constants that are written as text. */
public final class Constants {
    private static final Pattern BARE_DATE =
            Pattern.compile("(?<![\\w.])(?:\\d{4}([-/])\\d\\d?\\1\\d\\d?|\\d\\d?([-/])\\d\\d?\\2\\d{4})(?![\\d.])");

    private Constants() {}

    /** The date that stands without quotes at this place of an expression, where it would be read as arithmetic. */
    public static Optional<String> bareDate(String source, int at) {
        Matcher date = BARE_DATE.matcher(source).useTransparentBounds(true).region(at, source.length());
        return date.lookingAt() ? Optional.of(date.group()) : Optional.empty();
    }

    public static String bareDateProblem(String date) {
        return date + " looks like a date, but would be computed as a number";
    }

    /** The text as the first of these types that reads it; throws the first one's {@link BadRowException} if none does. */
    public static Expression.Literal parse(String text, List<Type> types) {
        BadRowException first = null;
        for (Type type : types) {
            try {
                Cell cell = Cell.of(type.notNull());
                Conversions.parse(text, cell);
                return new Expression.Literal(type.notNull(), cell.value());
            } catch (BadRowException e) {
                first = first == null ? e : first;
            }
        }
        throw requireNonNull(first);
    }

    /** The value if it is a constant of this class. */
    public static <T> Optional<T> of(Expression value, Class<T> form) {
        return value instanceof Expression.Literal literal
                ? Optional.ofNullable(literal.value()).filter(form::isInstance).map(form::cast)
                : Optional.empty();
    }
}
