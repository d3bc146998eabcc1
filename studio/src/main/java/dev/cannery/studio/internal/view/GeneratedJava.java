package dev.cannery.studio.internal.view;

import dev.cannery.codegen.internal.emit.Emitter;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The Java that a build would write for a pipeline, and by node the parts of it that do that node's work. */
public record GeneratedJava(String whole, Map<String, String> nodes) {
    private static final String PACKAGE = "pipelines";
    /** A statement that adds to the graph: the names of its nodes, and for a stage its class. */
    private static final Pattern VERTEX = Pattern.compile(
            "(?ms)^ {8}(?:var \\w+ = )?graph\\.(?:source|sink|operation|stage)\\((.*?\"\\)?),\\s+(?!\").*?(?:(\\w+)::new\\))?;$");

    public static GeneratedJava of(Plan plan) {
        String whole = Emitter.emit(List.of(plan), PACKAGE).entrySet().stream()
                .filter(file -> !file.getKey().equals(PACKAGE + "/" + Emitter.MAIN_CLASS + ".java"))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining("\n"));
        Map<String, String> nodes = new LinkedHashMap<>();
        plan.spec().nodes().forEach(node -> nodes.put(node.name(), partsOf(node.name(), plan, whole)));
        return new GeneratedJava(whole, nodes);
    }

    private static String partsOf(String node, Plan plan, String whole) {
        List<String> parts = new ArrayList<>();
        Matcher vertex = VERTEX.matcher(whole);
        while (vertex.find()) {
            if (vertex.group(1).contains(Literals.text(node).toString())) {
                parts.add(stageClass(vertex.group(2), whole)
                        .orElse(vertex.group())
                        .stripIndent());
            }
        }
        for (Step step : plan.steps()) {
            if (step instanceof Step.Hosted hosted && step.node().equals(node)) {
                hosted.runtime().source().ifPresent(parts::add);
            }
        }
        return String.join("\n\n", parts);
    }

    private static Optional<String> stageClass(@Nullable String name, String whole) {
        int start = name == null ? -1 : whole.indexOf("    private static final class " + name + " ");
        String end = "\n    }";
        return start < 0
                ? Optional.empty()
                : Optional.of(whole.substring(start, whole.indexOf(end, start) + end.length()));
    }
}
