package ${package};

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;

/** What a pipeline may write under the transform's key. The build parses and checks it from this record alone. */
@Doc("Hides all but the last characters of a text.")
public record MaskOptions(
        @Shorthand @Accepts(Kind.STRING) @Doc("The column to mask.") Column field,
        @Default("4") @Range(min = 0) @Doc("How many characters stay visible.") int keep) {}
