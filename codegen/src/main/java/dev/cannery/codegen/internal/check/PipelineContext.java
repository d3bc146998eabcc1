package dev.cannery.codegen.internal.check;

import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.PipelineSpec;
import dev.cannery.codegen.internal.read.plugin.Catalog;

/** What the planning of every node of one pipeline shares. */
public record PipelineContext(PipelineSpec spec, Catalog catalog, BuildEnvironment environment, Problems problems) {
    EngineLimits limits() {
        return new EngineLimits(environment.target(), problems);
    }
}
