package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A piece of work, as a pipeline and as DuckDB's query. */
enum Job {
    CSV("csv", "29 columns; filter, drop, rename and compute; CSV out"),
    JS("csv", "the same, computing in JavaScript"),
    JSON("jsonl", "nested JSON Lines; filter and unwind; JSON Lines out"),
    NEST("jsonl", "twice as many payments into the users; JSON Lines out");

    private static final String TIER_SCRIPT =
            "js: \"record.tier = record.balance > 1000 ? 'premium' : 'standard'; return record;\"}";

    final String extension;
    final String description;

    Job(String extension, String description) {
        this.extension = extension;
        this.description = description;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String yaml() throws IOException {
        return switch (this) {
            case CSV -> BenchmarkJob.yaml();
            case JS -> {
                String yaml = BenchmarkJob.yaml().replaceFirst("set: \\{tier: .*", TIER_SCRIPT);
                assertThat(yaml).contains(TIER_SCRIPT);
                yield yaml;
            }
            case JSON, NEST -> Folders.resource(key() + ".yaml");
        };
    }

    /** The query may read a view named {@code users}. */
    String sql() throws IOException {
        return Folders.resource((this == JS ? CSV : this).key() + ".sql");
    }

    /** Writes all that the job reads, and gives its main input. */
    Path input() throws IOException {
        if (this == NEST) {
            Inputs.payments();
        }
        return this == JSON ? Inputs.requests() : Inputs.users();
    }
}
