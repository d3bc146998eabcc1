package dev.cannery.codegen.internal.read;

import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.internal.graph.Param;
import java.util.List;
import java.util.Optional;

/**
 * A pipeline as it was written.
 *
 * @param root the whole document, for the keys that are not the compiler's
 * @param nodes sources, then transforms, then sinks
 */
public record PipelineSpec(
        SourceFile file, Yaml.Mapping root, String description, List<Param> params, List<NodeSpec> nodes) {
    public String name() {
        return file.stem();
    }

    public Optional<Param> param(String name) {
        return params.stream().filter(param -> param.name().equals(name)).findFirst();
    }

    public List<NodeSpec> nodes(Role role) {
        return nodes.stream().filter(node -> node.role() == role).toList();
    }
}
