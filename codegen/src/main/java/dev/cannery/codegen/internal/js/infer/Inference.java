package dev.cannery.codegen.internal.js.infer;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.tree.Scope;
import dev.cannery.internal.js.Originals;
import dev.cannery.internal.js.Prototypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a whole script, and reads its {@link Outline} off what it returns. */
public final class Inference {
    private final Flow flow = new Flow();
    private final Heap heap = flow.heap;
    private final Schema input;
    private final String source;
    private final Scope scope;

    private Inference(String source, Scope scope) {
        this.input = scope.input().schema();
        this.source = source;
        this.scope = scope;
    }

    /** Empty after an error. */
    public static Optional<Outline> infer(Node script, String source, Optional<Map<String, Type>> fields, Scope scope) {
        Inference inference = new Inference(source, scope);
        if (!returns(script.part(0))) {
            scope.error(
                    source,
                    0,
                    "the script has no 'return', so it would lose every row",
                    "end it with 'return record;'");
            return Optional.empty();
        }
        Shape result = inference.follow(script);
        return inference.flow.mistakes.report(source, scope) ? Optional.empty() : inference.outline(result, fields);
    }

    /**
     * The outline of a script that {@link #infer} has accepted, if these input columns come of a clock or of chance. Only
     * its marks count: a marked copy is no longer known for a copy, so its types may be less exact.
     */
    public static Outline withUnsteady(
            Set<String> inputs, Node script, String source, Optional<Map<String, Type>> fields, Scope scope) {
        Inference inference = new Inference(source, scope);
        inference.heap.unsteadyInputs = inputs;
        return inference.outline(inference.follow(script), fields).orElseThrow();
    }

    private static boolean returns(Node node) {
        return node.is(Form.RETURN)
                || (!node.is(Form.FUNCTION) && node.parts().stream().anyMatch(Inference::returns));
    }

    private Shape follow(Node script) {
        heap.state.reached = true;
        Shape params = heap.object();
        scope.params()
                .forEach((name, type) ->
                        heap.write(params, Shape.of(name), Shape.of(new Copy(List.of(Originals.ofParam(name)), type))));
        heap.assign(flow.names.declare("params"), params);
        heap.assign(flow.names.declare("record"), heap.record(input));
        if (script.all().noneMatch(node -> node.is(Form.DECLARE) && node.text().equals("params"))) {
            script.all()
                    .filter(node -> node.is(Form.MEMBER) && node.part(0).isName("params"))
                    .forEach(member -> member.key()
                            .filter(name -> !scope.params().containsKey(name) && !Prototypes.has("Object", name))
                            .ifPresent(name -> flow.mistakes.add(
                                    member,
                                    "there is no param '" + name + "'",
                                    Hints.choices(name, "params", scope.params().keySet()))));
        }
        return flow.call(new Names.Closure(script, flow.names), List.of());
    }

    private Optional<Outline> outline(Shape result, Optional<Map<String, Type>> fields) {
        Shape arrays = result.only(option -> option instanceof Site site && site.array);
        Shape rows = result.or(heap.values(arrays));
        List<Site> objects =
                rows.all(Site.class).stream().filter(site -> !site.array).toList();
        OptionalInt unknownAt = objects.stream()
                .filter(site -> site.openAt >= 0 || site.isMap())
                .mapToInt(site -> Math.max(0, site.openAt))
                .min();
        if (fields.isEmpty() && (unknownAt.isPresent() || rows.isVague())) {
            scope.error(
                    source,
                    unknownAt.orElse(Math.max(0, source.lastIndexOf("return"))),
                    "the names of the script's output columns cannot be known from here on",
                    "declare those that it adds: js: {script: …, fields: {column: type}}, or 'fields: {}' if there are none");
            return Optional.empty();
        }
        Contents contents = objects.stream()
                .map(heap.state::of)
                .reduce(Contents::or)
                .orElseGet(() -> fields.isPresent() ? Contents.EMPTY : unchanged());
        if (objects.isEmpty() && !rows.isVague() && !rows.sorts().isEmpty()) {
            scope.error(
                    source,
                    Math.max(0, source.lastIndexOf("return")),
                    "the script never returns a row",
                    "return the record, an object, an array of them, or null");
            return Optional.empty();
        }
        boolean doubt = flow.unsettled
                || rows.isVague()
                || rows.has(Sort.DOUBT)
                || objects.stream().anyMatch(site -> site.escaped);
        Map<String, Type> declared = fields.orElse(Map.of());
        List<Outline.Output> columns = new ArrayList<>();
        for (String name : Stream.concat(contents.fields().keySet().stream(), declared.keySet().stream())
                .distinct()
                .toList()) {
            Contents.Field field = contents.field(name);
            Shape shape = contents.fields().containsKey(name)
                    ? field.shape()
                    : contents.rest().or(Sort.UNKNOWN);
            columns.add(column(name, doubt ? shape.or(Sort.DOUBT) : shape, field.declared(), declared.get(name)));
        }
        List<Column> touched = input.columns().stream()
                .filter(column -> flow.unsettled || heap.touched.contains(column.name()))
                .toList();
        boolean fansOut = result.isVague() || !arrays.equals(Shape.NOTHING);
        return Optional.of(new Outline(
                columns,
                touched,
                fansOut,
                fansOut || result.mayBeNullish(),
                heap.steered || rows.has(Sort.UNSTEADY),
                flow.evaluation.indexedWrites));
    }

    /** The columns of a script that discards every row. */
    private Contents unchanged() {
        return heap.state.of(heap.record(input).all(Site.class).get(0));
    }

    private Outline.Output column(String name, Shape shape, @Nullable Type before, @Nullable Type declared) {
        Optional<Column> copied = copied(shape);
        Type type = declared != null
                ? declared
                : copied.filter(column -> before == null || before.equals(column.type()))
                        .map(Column::type)
                        .orElseGet(() -> new Typing(heap).of(shape, before));
        Outline.Output plain = new Outline.Output(name, type, copied, List.of(), false, false);
        if (plain.isCarried()) {
            return plain;
        }
        heap.observe(shape);
        Shape all = heap.reachable(shape);
        return new Outline.Output(
                name,
                type,
                copied,
                Origins.of(shape, type, heap, input),
                heap.isUnsteady(all) || (all.isUncertain() && !Collections.disjoint(heap.touched, heap.unsteadyInputs)),
                declared == null && before == null && type.kind() == Kind.STRING && !all.isUncertain());
    }

    private Optional<Column> copied(Shape shape) {
        Set<List<String>> paths = new HashSet<>();
        for (Object option : shape.options()) {
            Copy copy = option instanceof Site site ? site.origin : option instanceof Copy own ? own : null;
            paths.add(copy == null ? List.of() : copy.path());
        }
        return paths.stream()
                .filter(path -> paths.size() == 1 && path.size() == 1 && !heap.changed.contains(path.get(0)))
                .findFirst()
                .flatMap(path -> input.find(path.get(0)));
    }
}
