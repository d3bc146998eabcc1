package dev.cannery.api.data;

import java.util.Locale;

/** What a row says of its table. An update travels as its old row and then its new one. */
public enum RowKind {
    INSERT,
    UPDATE_BEFORE,
    UPDATE_AFTER,
    DELETE;

    /** Whether the row is one that leaves the table. */
    public boolean isOld() {
        return this == UPDATE_BEFORE || this == DELETE;
    }

    /** The kind as a pipeline spells it, such as {@code update_before}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
