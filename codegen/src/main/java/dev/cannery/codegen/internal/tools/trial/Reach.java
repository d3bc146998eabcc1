package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.plan.Shape;
import dev.cannery.codegen.internal.builtin.rows.RowsSource;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.file.ReadOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Which edges a trial gives rows, and why the others have none. */
public final class Reach {
    private final Plan plan;
    private final TrialOptions options;
    private final Map<Edge, String> reasons = new HashMap<>();

    public Reach(Plan plan, TrialOptions options) {
        this.plan = plan;
        this.options = options;
        Map<String, String> idleNodes = new HashMap<>();
        for (Step step : plan.steps()) {
            Optional<String> reason = step instanceof Step.Rejects
                    ? Optional.ofNullable(idleNodes.get(step.node()))
                    : step.inputs().stream()
                            .flatMap(edge -> whyNot(edge).stream())
                            .findFirst()
                            .or(() -> refusal(step));
            reason.ifPresent(text -> {
                idleNodes.putIfAbsent(step.node(), text);
                step.outputs().forEach(edge -> reasons.put(edge, text));
            });
        }
    }

    public Optional<String> whyNot(Edge edge) {
        return Optional.ofNullable(reasons.get(edge));
    }

    /** Whether a step waits for something outside whose answers may vary, which is how a model is known. */
    public static boolean callsModel(Step step) {
        return step instanceof Step.Hosted hosted
                && hosted.shape() == Shape.ASYNC
                && !hosted.factory().deterministic();
    }

    /** The options of a source that reads files. */
    public static Optional<ReadOptions> fileOptions(Step.Read read) {
        return read.source().arguments().stream()
                .filter(ReadOptions.class::isInstance)
                .map(ReadOptions.class::cast)
                .findFirst();
    }

    private Optional<String> refusal(Step step) {
        String node = "'" + step.node() + "'";
        if (callsModel(step) && !options.callsModels && !options.answers.containsKey(step.node())) {
            return Optional.of(
                    options.readsSources
                            ? node + " would call a model"
                            : "the model of " + node + " is given no answers");
        } else if (!(step instanceof Step.Read read)
                || options.given.containsKey(step.node())
                || read.factory() instanceof RowsSource) {
            return Optional.empty();
        } else if (!options.readsSources) {
            return Optional.of("the source " + node + " is given no rows");
        } else {
            return fileOptions(read)
                    .flatMap(file -> options.resolve(file.path(), plan.spec().params()))
                    .filter("-"::equals)
                    .map(path -> node + " reads standard input");
        }
    }
}
