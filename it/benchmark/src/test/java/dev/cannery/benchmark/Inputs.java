package dev.cannery.benchmark;

import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * The seeded, invented inputs of one size. Each is written when it is first asked for, and kept. The users are those of the
 * engines' benchmarks; a peer makes each other file, by its script in the resource folder {@code inputs}.
 */
record Inputs(int rows) {
    private static final String USERS = "users.csv";

    /** Spells out the users' columns and types, in a form that YAML, DuckDB and Python all read. */
    static String withColumns(String text) throws IOException {
        StringJoiner columns = new StringJoiner(", ", "{", "}");
        BenchmarkJob.columns().forEach((name, type) -> columns.add("'" + name + "': '" + type + "'"));
        return text.replace("USER_COLUMNS", columns.toString());
    }

    Path folder() {
        return Settings.FOLDER.resolve("rows-" + rows);
    }

    /** Sees that the folder has every input that a pipeline or a script names. */
    void provide(String text) throws IOException, InterruptedException {
        Files.createDirectories(folder());
        if (isMissing(USERS, text)) {
            Files.move(BenchmarkJob.users(folder(), rows), folder().resolve(USERS));
        }
        for (String script : Folders.resources("inputs")) {
            for (Peer peer : Peer.values()) {
                String file = script.replaceFirst(Pattern.quote(peer.extension) + "$", "");
                if (!file.equals(script) && isMissing(file, text)) {
                    make(file, peer, Folders.resource("inputs/" + script).replace("ROW_COUNT", Integer.toString(rows)));
                }
            }
        }
    }

    private boolean isMissing(String file, String text) {
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(file) + "(?![\\w.])")
                        .matcher(text)
                        .find()
                && !Files.exists(folder().resolve(file));
    }

    private void make(String file, Peer peer, String script) throws IOException, InterruptedException {
        provide(script);
        Usage.of(folder(), peer.command(script, "partial-" + file));
        Files.move(folder().resolve("partial-" + file), folder().resolve(file));
    }
}
