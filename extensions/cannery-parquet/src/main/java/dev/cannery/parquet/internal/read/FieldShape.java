package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import java.util.ArrayList;
import java.util.List;

/** A part of a file's schema, whichever of Parquet's spellings it was written in. */
sealed interface FieldShape {
    /** The least definition level at which the value is not null. */
    int present();

    /** The type that holds its values as they are. Throws {@link IllegalArgumentException} if there is none. */
    Type type();

    /**
     * Values of one column.
     *
     * @param column its place among a row group's columns
     * @param repetition how many lists it is in
     * @param width how many bytes a plain value takes, or {@link #BIT} or {@link #VARIABLE}
     * @param hasSlices whether its values are runs of bytes, rather than numbers
     */
    record Leaf(
            boolean optional,
            int present,
            int repetition,
            int column,
            SchemaElement stored,
            int width,
            boolean hasSlices,
            Scalar scalar)
            implements FieldShape {
        static final int BIT = -1;
        static final int VARIABLE = -2;

        @Override
        public Type type() {
            return (scalar.form() == Scalar.Form.JSON ? Type.JSON : scalar.type()).withNullable(optional);
        }
    }

    record Struct(boolean optional, int present, List<String> names, List<FieldShape> fields) implements FieldShape {
        @Override
        public Type type() {
            if (fields.isEmpty()) {
                throw new IllegalArgumentException("it has a group without columns");
            }
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < fields.size(); i++) {
                columns.add(new Column(names.get(i), fields.get(i).type()));
            }
            return Type.struct(columns).withNullable(optional);
        }
    }

    /**
     * A list, which has elements from one definition level above {@code present}.
     *
     * @param repetition the repetition level of each element but the first
     * @param map whether the element is a struct of a key and a value
     */
    record Repeated(boolean optional, int present, int repetition, FieldShape element, boolean map)
            implements FieldShape {
        @Override
        public Type type() {
            Type each = element.type();
            boolean keyed = map && !each.fields().get(0).type().kind().isNested();
            Type type = keyed
                    ? Type.map(each.fields().get(0).type(), each.fields().get(1).type())
                    : Type.array(each);
            return type.withNullable(optional);
        }
    }
}
