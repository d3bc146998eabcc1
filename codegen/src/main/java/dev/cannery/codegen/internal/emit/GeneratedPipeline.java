package dev.cannery.codegen.internal.emit;

import java.util.Map;

/**
 * The Java of one pipeline.
 *
 * @param files each file's text, by its path below the source root; the pipeline's own class first
 */
public record GeneratedPipeline(Map<String, String> files, SourceMap sourceMap) {}
