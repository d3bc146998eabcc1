package dev.cannery.codegen.internal.library;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.tree.Expression;
import dev.cannery.internal.text.TextValues;
import java.util.List;
import java.util.Optional;

/** Reads constants that are written as text. */
public final class Constants {
    private Constants() {}

    /** The text as the first of these types that reads it; throws the first one's {@link BadRowException} if none does. */
    public static Expression.Literal parse(String text, List<Type> types) {
        BadRowException first = null;
        for (Type type : types) {
            try {
                Cell cell = Cell.of(type.notNull());
                TextValues.parse(text, cell);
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
