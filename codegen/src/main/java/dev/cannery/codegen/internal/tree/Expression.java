package dev.cannery.codegen.internal.tree;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed value. Its type says whether it can be null. A value whose type is known only at run time has the type
 * {@code json}.
 */
public sealed interface Expression {
    Type type();

    /** A constant, in its {@linkplain dev.cannery.api.data.Cell Java form}. */
    record Literal(Type type, @Nullable Object value) implements Expression {}

    /** A column of the input row. */
    record Read(Column column) implements Expression {
        @Override
        public Type type() {
            return column.type();
        }
    }

    record Param(String name, Type type) implements Expression {}

    /** A variable. Equal names within one step mean the same variable. */
    record Local(String name, Type type) implements Expression {}

    /** Something from the row's envelope. */
    record Metadata(Key key) implements Expression {
        /** What can be asked of an envelope. */
        public enum Key {
            ROW_KIND,
            EVENT_TIME,
            ORIGIN,
            LINEAGE
        }

        @Override
        public Type type() {
            return switch (key) {
                case ROW_KIND, ORIGIN -> Type.STRING.notNull();
                case EVENT_TIME -> Type.TIMESTAMP_TZ;
                case LINEAGE -> Type.array(Type.STRING.notNull());
            };
        }
    }

    /** A struct's field; null if the struct is null. */
    record Field(Expression struct, Column field) implements Expression {
        @Override
        public Type type() {
            return struct.type().isNullable() ? field.type().nullable() : field.type();
        }
    }

    /** The {@code cast} transform's conversion: text is parsed as a file's would be; what does not fit is a bad row. */
    record Cast(Expression value, Type type) implements Expression {}

    /** The first value that is not null. The values have one type, but for nullability. */
    record Coalesce(List<Expression> values, Type type) implements Expression {}
}
