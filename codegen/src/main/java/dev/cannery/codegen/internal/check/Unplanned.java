package dev.cannery.codegen.internal.check;

import dev.cannery.api.data.Column;
import dev.cannery.api.run.Setting;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import java.util.Optional;

/** Checks what it can of the options of a node that an error upstream has left without a table. */
final class Unplanned extends FactoryPlanning {
    Unplanned(PipelineContext pipeline, NodeSpec node, NodeSpec.Use use) {
        super(pipeline, node, use);
    }

    void checkOptions() {
        ask(use.factory(), options -> {});
    }

    @Override
    public Optional<Column> column(Yaml.Scalar name, Optional<String> input) {
        problems.consequence();
        return Optional.empty();
    }

    @Override
    public Optional<Setting.Part> reference(String name, Position position) {
        return node.role() == Role.SINK && SinkPlanner.NAMES.contains(name)
                ? Optional.of(new Setting.Part(Setting.From.TEXT, name))
                : super.reference(name, position);
    }
}
