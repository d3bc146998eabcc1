package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Names;
import dev.cannery.api.plan.OfInput;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.operator.relational.Lookup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code lookup}. */
@AutoService(Factory.class)
public final class LookupFactory extends ShapedFactory<LookupFactory.Options> {
    @Doc("A left join that adds fields from the one matching row of another table. A repeated key there stops the run.")
    public record Options(
            @Doc("The table that gets the fields. It may be a change stream.")
            String into,

            @Doc("The table to look in, which is consumed.") String from,
            @Doc(Match.DOC) @Names @Range(min = 1) Map<String, String> by,

            @Doc("The columns of `from` to add, as a list or as `{old: new}`.") @OfInput("from") @Names @Range(min = 1)
            Map<Column, String> fields) {}

    public LookupFactory() {
        super("lookup", Options.class, "Look up fields", Shape.KEYED);
    }

    @Override
    public List<String> inputs() {
        return List.of("into", "from");
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        AcrossRows.requireBatch(planning, "lookup's 'from'", options.from(), planning.input("from"));
        AcrossRows.requireWhole(planning, "lookup's 'from'", options.from(), planning.input("from"));
        Match match = Match.plan(options.by(), planning);
        planning.readFirst("from");
        Set<String> names = new HashSet<>();
        List<Column> added = new ArrayList<>();
        options.fields().forEach((column, name) -> {
            if (!names.add(name)) {
                planning.error(name, "two fields would be named '" + name + "'", "rename one of them");
            }
            added.add(planning.output().set(name, column.type().nullable(), column));
        });
        planning.runs(
                Lookup.class, match.fromNames(), List.copyOf(options.fields().keySet()), added);
    }
}
