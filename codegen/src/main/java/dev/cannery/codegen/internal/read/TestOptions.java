package dev.cannery.codegen.internal.read;

import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import java.util.Map;
import java.util.Optional;

/** One of a pipeline's {@code tests}. */
@Doc("Runs the pipeline on given rows, with no server and no sink, and compares what comes out.")
public record TestOptions(
        @Doc("What the test shows. It is unique in the pipeline.") @Range(min = 1)
        String name,

        @Doc("Values of the pipeline's params, in the place of their defaults.") @Default("{}")
        Map<String, String> params,

        @Doc("The environment variables that the pipeline sees. It sees no others.") @Default("{}")
        Map<String, String> env,

        @Doc(
                "By source, its rows: a list, or a file's path relative to the pipeline; by table if it has several. By model node, its answers.")
        Optional<Map<String, Object>> given,

        @Doc(
                "By node, `node.output` or sink, its rows in order: a list, or a file's path; by table if it has several. Only the columns that a row names are compared.")
        Optional<Map<String, Object>> expect,

        @Doc("A part of the message with which the run must stop, in the place of `expect`.") @Range(min = 1)
        Optional<String> fails) {}
