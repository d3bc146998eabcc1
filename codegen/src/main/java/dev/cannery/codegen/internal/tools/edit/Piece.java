package dev.cannery.codegen.internal.tools.edit;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value as it stands in the text. Unlike the compiler's tree, this keeps an alias apart from what it stands for, and
 * knows where the dashes and colons are.
 *
 * @param start its first character, after any anchor or tag
 * @param scalar a scalar's text, null for YAML's null; or an alias's name
 */
record Piece(Form form, int start, int end, @Nullable String scalar, List<Slot> slots) {
    /** How a value is written. */
    enum Form {
        SCALAR,
        BLOCK_SCALAR,
        ALIAS,
        BLOCK_MAPPING,
        FLOW_MAPPING,
        BLOCK_LIST,
        FLOW_LIST
    }

    /**
     * An entry of a mapping or an item of a list.
     *
     * @param start its key, its dash, or in brackets its value
     * @param opening the offset after its colon or dash, and after its value's anchor
     */
    record Slot(int start, String key, int keyEnd, int opening, Piece value) {
        int end() {
            return Math.max(opening, value.end());
        }
    }

    /** An alias, in data. */
    record Alias(@Nullable String name) {}

    boolean isMapping() {
        return form == Form.BLOCK_MAPPING || form == Form.FLOW_MAPPING;
    }

    boolean isList() {
        return form == Form.BLOCK_LIST || form == Form.FLOW_LIST;
    }

    boolean isFlow() {
        return form == Form.FLOW_MAPPING || form == Form.FLOW_LIST;
    }

    boolean isBlock() {
        return form == Form.BLOCK_MAPPING || form == Form.BLOCK_LIST || form == Form.BLOCK_SCALAR;
    }

    List<String> keys() {
        return slots.stream().map(Slot::key).toList();
    }

    /** The index of a key or of an item, or -1. */
    int indexOf(Object step) {
        if (step instanceof Integer index) {
            return isList() && index >= 0 && index < slots.size() ? index : -1;
        }
        return isMapping() ? keys().indexOf(step.toString()) : -1;
    }

    Optional<Piece> find(List<?> path) {
        if (path.isEmpty()) {
            return Optional.of(this);
        }
        int index = indexOf(path.get(0));
        return index < 0 ? Optional.empty() : slots.get(index).value().find(path.subList(1, path.size()));
    }

    /** As {@link Data#comparable} gives it, but with aliases as they are written. */
    @Nullable
    Object data() {
        if (isMapping() || isList()) {
            return new Data.Collection(isMapping(), members());
        }
        return form == Form.ALIAS ? new Alias(scalar) : scalar;
    }

    List<Data.Member> members() {
        return slots.stream()
                .map(slot -> new Data.Member(slot.key(), slot.value().data()))
                .toList();
    }
}
