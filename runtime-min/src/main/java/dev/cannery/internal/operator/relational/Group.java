package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers the lineage of a key's rows, if anything asks for it, to emit the one row that they make. */
final class Group {
    private final Output output;
    private final Envelope input;
    private final Row member = new Row(Schema.of());
    private final @Nullable HeldRows members;

    Group(TransformContext context) {
        output = context.output();
        input = context.input().envelope();
        members = context.needsLineage() ? context.store().rows(member) : null;
    }

    /** Makes the current input row a member. */
    void add() {
        if (members != null) {
            member.envelope().copyFrom(input);
            members.add();
        }
    }

    void emit() {
        if (members == null) {
            output.emit();
            return;
        }
        List<@Nullable List<String>> contributors = new ArrayList<>();
        members.rewind();
        while (members.next()) {
            contributors.add(member.envelope().lineage());
        }
        output.emit(contributors);
    }
}
