package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import java.util.function.Predicate;

/** Looks into nested columns. */
final class NestedColumns {
    private NestedColumns() {}

    /** Whether a column passes a test, or any field, element or value inside it does. */
    static boolean any(Column column, Predicate<Column> test) {
        Type type = column.type();
        return test.test(column)
                || switch (type.kind()) {
                    case ARRAY -> any(column.withType(type.element()), test);
                    case MAP -> any(column.withType(type.value()), test);
                    case STRUCT -> type.fields().stream().anyMatch(field -> any(field, test));
                    default -> false;
                };
    }
}
