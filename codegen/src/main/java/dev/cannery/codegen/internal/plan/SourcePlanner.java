package dev.cannery.codegen.internal.plan;

import dev.cannery.api.data.Table;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.codegen.internal.model.Construction;
import dev.cannery.codegen.internal.model.Flow;
import dev.cannery.codegen.internal.model.History;
import dev.cannery.codegen.internal.model.Step;
import dev.cannery.codegen.internal.options.Binder;
import dev.cannery.codegen.internal.parse.NodeKeys;
import dev.cannery.codegen.internal.parse.NodeSpec;
import dev.cannery.codegen.internal.schema.SchemaOptions;
import dev.cannery.codegen.internal.schema.SchemaResolver;
import dev.cannery.codegen.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans a source. */
final class SourcePlanner extends UsePlanner implements SourcePlanning {
    private final List<Table> tables = new ArrayList<>();
    private Optional<Table> declared = Optional.empty();
    private Optional<Construction> runtime = Optional.empty();

    SourcePlanner(Workshop workshop, NodeSpec node, NodeSpec.Use use) {
        super(workshop, node, use);
    }

    /** The source's step. After an error in its options it still has the declared table, for the nodes that follow. */
    Optional<Step.Read> plan() {
        Optional<Yaml.Entry> schema = node.yaml().entry(NodeKeys.SCHEMA);
        declared = schema.flatMap(entry ->
                        new Binder(problems, places, this).bind(SchemaOptions.class, entry.value(), NodeKeys.SCHEMA))
                .flatMap(options -> new SchemaResolver(options, this).resolve(tableName(), this::bindOptions));
        if (schema.isPresent() && declared.isEmpty()) {
            new Unplanned(workshop, node, use).checkOptions();
            return Optional.empty();
        }
        plan((SourceFactory<?>) use.factory());
        expectRuntime(runtime.filter(unused -> !tables.isEmpty()));
        List<Flow> flows = (tables.isEmpty() ? declared.stream() : tables.stream())
                .map(table -> new Flow(table, node.name(), History.NONE))
                .toList();
        return Optional.of(new Step.Read(
                node.name(), use.factory(), flows, runtime.orElse(new Construction(Source.class, List.of()))));
    }

    private Optional<?> bindOptions() {
        return new Binder(problems, places, this)
                .bind(use.factory().options(), use.options(), use.factory().key());
    }

    private <O extends Record> void plan(SourceFactory<O> factory) {
        ask(factory, options -> factory.plan(options, this));
    }

    @Override
    public String tableName() {
        return node.keys().table().orElse(node.name());
    }

    @Override
    public Optional<Table> declared() {
        return declared;
    }

    @Override
    public void table(Table table) {
        tables.add(table);
    }

    @Override
    public void runs(Class<? extends Source<?>> source, Object... arguments) {
        runtime = Optional.of(Constructions.of(source, RunContext.class, arguments));
    }
}
