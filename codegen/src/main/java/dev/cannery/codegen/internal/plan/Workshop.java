package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.engine.Limits;
import dev.cannery.codegen.internal.parse.PipelineSpec;
import dev.cannery.codegen.internal.plugin.Catalog;
import dev.cannery.codegen.internal.problem.Problems;

/** What the planning of every node of one pipeline shares. */
public record Workshop(PipelineSpec spec, Catalog catalog, BuildEnvironment environment, Problems problems) {
    Limits limits() {
        return new Limits(environment.target(), problems);
    }
}
