package dev.cannery.codegen.internal.builtin.change;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.KindAware;
import dev.cannery.internal.transform.KeepKinds;
import java.util.List;
import java.util.stream.Stream;

/** The {@code type_filter} transform. */
@AutoService(Factory.class)
public final class TypeFilter extends CompiledTransform<TypeFilter.Options> implements KindAware {
    /** A kind of row, or both halves of an update. */
    public enum Kept {
        INSERT,
        UPDATE,
        DELETE,
        UPDATE_BEFORE,
        UPDATE_AFTER
    }

    @Doc(
            "Keeps the rows of some kinds. Snapshot rows are inserts, and keeping only inserts makes a change stream plain.")
    @Example(fields = "id: int", yaml = "type_filter: [insert, update]", in = "{\"id\":1}", out = "{\"id\":1}")
    public record Options(
            @Shorthand @Range(min = 1) @Doc("The kinds to keep; `update` is both halves.")
            List<Kept> kinds) {}

    public TypeFilter() {
        super("type_filter", Options.class, "Filter by row kind", "Changes", Lineage.EXPLICIT);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        List<RowKind> kinds =
                options.kinds().stream().flatMap(TypeFilter::kinds).distinct().toList();
        planning.changes(planning.input().changes() && !kinds.equals(List.of(RowKind.INSERT)));
        planning.runs(KeepKinds.class, kinds);
    }

    private static Stream<RowKind> kinds(Kept kept) {
        return kept == Kept.UPDATE
                ? Stream.of(RowKind.UPDATE_BEFORE, RowKind.UPDATE_AFTER)
                : Stream.of(RowKind.valueOf(kept.name()));
    }
}
