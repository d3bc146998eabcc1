package dev.cannery.codegen.internal.tools.display;

import dev.cannery.codegen.internal.plan.Algorithm;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.FusedStage;
import dev.cannery.codegen.internal.plan.PhysicalPlan;
import dev.cannery.codegen.internal.plan.Step;
import java.util.List;

/** Writes how a plan runs: what its sources decode, the code of its stages, and what its operators hold. */
public final class PlanText {
    /** A long script is cut to so many lines, and a long line to so many characters. */
    private static final int MOST_LINES = 16, MOST_CHARACTERS = 160;

    private final TreeText trees = new TreeText();
    private final StringBuilder text = new StringBuilder();

    private PlanText() {}

    public static String of(PhysicalPlan physical) {
        PlanText plan = new PlanText();
        for (Step step : physical.plan().steps()) {
            if (step instanceof Step.Read read) {
                plan.source(read);
            } else if (step instanceof Step.Hosted hosted && !hosted.isPerRow()) {
                plan.operator(hosted, physical.algorithm(hosted));
            }
            physical.stageFrom(step).ifPresent(plan::stage);
        }
        return plan.text.toString();
    }

    private void source(Step.Read read) {
        for (Edge table : read.outputs()) {
            line("source " + read.node() + ", table " + table.table().name());
            List<String> unused = read.unused().get(table);
            if (unused != null) {
                line("  only checks " + String.join(", ", unused));
            }
        }
    }

    private void stage(FusedStage stage) {
        line("stage, table " + stage.input().table().name());
        for (Step.Transforming step : stage.steps()) {
            if (!(step instanceof Step.Compute compute)) {
                line("  " + name(step) + ", by its own runtime");
            } else if (compute.onlyReshapes()) {
                line("  " + name(step) + ", no code");
            } else {
                line("  " + name(step) + (compute.failures().isEmpty() ? ", cannot fail" : ""));
                List<String> lines = trees.lines(compute.body());
                lines.stream().limit(MOST_LINES).forEach(code -> line("    " + code));
                if (lines.size() > MOST_LINES) {
                    line("    and " + (lines.size() - MOST_LINES) + " more lines");
                }
            }
        }
    }

    private void operator(Step.Hosted step, Algorithm algorithm) {
        line(algorithm + " for " + name(step));
        for (Edge input : step.inputs()) {
            line("  takes " + String.join(", ", input.table().schema().names()) + " of table "
                    + input.table().name());
        }
    }

    private static String name(Step.Transforming step) {
        return step.node() + " (" + step.factory().key() + ")";
    }

    private void line(String line) {
        boolean whole = line.codePointCount(0, line.length()) <= MOST_CHARACTERS;
        String shown = whole ? line : line.substring(0, line.offsetByCodePoints(0, MOST_CHARACTERS)) + "…";
        text.append(Printable.of(shown)).append('\n');
    }
}
