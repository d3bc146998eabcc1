package ${package};

import dev.cannery.api.data.Column;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;

/** The half that runs in the build. META-INF/services names it. */
public final class MaskFactory implements TransformFactory<MaskOptions> {
    @Override
    public String key() {
        return "${key}";
    }

    @Override
    public Class<MaskOptions> options() {
        return MaskOptions.class;
    }

    @Override
    public Lineage lineage() {
        return Lineage.ROW_PRESERVING;
    }

    @Override
    public void plan(MaskOptions options, TransformPlanning planning) {
        Column field = options.field();
        Column masked = planning.output().set(field.name(), field.type(), field);
        planning.runs(Mask.class, options, masked);
    }
}
