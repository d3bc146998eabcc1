package dev.cannery.codegen.internal.plan;

import dev.cannery.api.data.Schema;
import java.util.List;

/** What an operator holds of each row of one input, and the key by which it groups, matches or sorts them. */
public record HeldRow(Schema schema, List<KeyPart> key) {
    /** One column of the key. */
    public record KeyPart(String column, boolean descending) {}
}
