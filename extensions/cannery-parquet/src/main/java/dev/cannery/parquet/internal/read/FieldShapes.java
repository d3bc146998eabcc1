package dev.cannery.parquet.internal.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;

/** Turns a footer's flat schema into {@link FieldShape}s, by the format's rules for old and new lists and maps. */
final class FieldShapes {
    private static final int DEEPEST = 1000;

    private int columns;

    private record Element(SchemaElement stored, List<Element> children) {
        String name() {
            return stored.name();
        }

        boolean is(FieldRepetitionType repetition) {
            return stored.is(repetition);
        }

        boolean isList() {
            return stored.converted() == ConvertedType.LIST || stored.logical() == SchemaElement.LIST;
        }

        boolean isMap() {
            return stored.converted() == ConvertedType.MAP
                    || stored.converted() == ConvertedType.MAP_KEY_VALUE
                    || stored.logical() == SchemaElement.MAP;
        }
    }

    private FieldShapes() {}

    static FieldShape.Struct of(List<SchemaElement> schema) {
        Iterator<SchemaElement> elements = schema.iterator();
        Element root = tree(elements, 0);
        if (elements.hasNext()) {
            throw new IllegalStateException("its schema is not a tree");
        }
        return new FieldShapes().struct(root, false, 0, 0);
    }

    private static Element tree(Iterator<SchemaElement> elements, int depth) {
        if (depth > DEEPEST) {
            throw new IllegalStateException("its schema nests more than 1,000 deep");
        }
        SchemaElement stored = elements.next();
        List<Element> children = new ArrayList<>();
        for (int i = 0; i < stored.children(); i++) {
            children.add(tree(elements, depth + 1));
        }
        return new Element(stored, children);
    }

    /** A field, given its parent's levels. One that repeats with no list around it is a list by itself. */
    private FieldShape field(Element element, int definition, int repetition) {
        if (element.is(FieldRepetitionType.REPEATED)) {
            FieldShape each = value(element, false, definition + 1, repetition + 1);
            return new FieldShape.Repeated(false, definition, repetition + 1, each, false);
        }
        boolean optional = element.is(FieldRepetitionType.OPTIONAL);
        return value(element, optional, definition + (optional ? 1 : 0), repetition);
    }

    private FieldShape value(Element element, boolean optional, int definition, int repetition) {
        List<Element> children = element.children();
        if (children.isEmpty() && element.stored().hasType()) {
            return leaf(element.stored(), optional, definition, repetition);
        } else if (!(element.isList() || element.isMap())
                || children.size() != 1
                || !children.get(0).is(FieldRepetitionType.REPEATED)) {
            return struct(element, optional, definition, repetition);
        }
        Element repeated = children.get(0);
        FieldShape each = onlyWraps(repeated, element)
                ? field(repeated.children().get(0), definition + 1, repetition + 1)
                : value(repeated, false, definition + 1, repetition + 1);
        boolean map = element.isMap() && repeated.children().size() == 2;
        return new FieldShape.Repeated(optional, definition, repetition + 1, each, map);
    }

    /** Whether a list's repeated group holds the element, as today, rather than being it, as Avro and Thrift had it. */
    private static boolean onlyWraps(Element repeated, Element list) {
        return repeated.children().size() == 1
                && !repeated.children().get(0).is(FieldRepetitionType.REPEATED)
                && !repeated.name().equals("array")
                && !repeated.name().equals(list.name() + "_tuple");
    }

    private FieldShape.Struct struct(Element element, boolean optional, int definition, int repetition) {
        List<String> names = new ArrayList<>();
        List<FieldShape> fields = new ArrayList<>();
        for (Element child : element.children()) {
            names.add(child.name());
            fields.add(field(child, definition, repetition));
        }
        return new FieldShape.Struct(optional, definition, names, fields);
    }

    private FieldShape leaf(SchemaElement stored, boolean optional, int definition, int repetition) {
        int width =
                switch (stored.type()) {
                    case BOOLEAN -> FieldShape.Leaf.BIT;
                    case INT32, FLOAT -> Integer.BYTES;
                    case INT64, DOUBLE -> Long.BYTES;
                    case INT96 -> 12;
                    case FIXED_LEN_BYTE_ARRAY -> Math.max(0, stored.typeLength());
                    case BYTE_ARRAY -> FieldShape.Leaf.VARIABLE;
                };
        boolean slices = width == 12 || stored.type().name().endsWith("BYTE_ARRAY");
        return new FieldShape.Leaf(
                optional, definition, repetition, columns++, stored, width, slices, Scalars.of(stored));
    }
}
