package dev.cannery.codegen.internal.tools.seatunnel;

import java.util.Locale;

/**
 * One plugin of the job, while it is translated.
 *
 * @param wish the name for the node that it becomes
 */
record Plugin(PipelineBuilder job, String name, String wish, Conf options, Dataset input) {
    /** The plugin's name as SeaTunnel matches it. */
    String kind() {
        return name.toLowerCase(Locale.ROOT);
    }

    Unsupported unknown() {
        return new Unsupported(options.line, "it has no counterpart");
    }

    Dataset transform(YamlMapping keys) {
        return job.transform(wish, input, keys);
    }
}
