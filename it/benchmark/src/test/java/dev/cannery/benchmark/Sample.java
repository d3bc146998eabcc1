package dev.cannery.benchmark;

import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** The rows on which every formula is timed: some columns of the first users. None is null, which cel-java would refuse. */
final class Sample {
    static final int ROWS = 1000;
    static final String FIELDS = "{name: string, email: string, status: int, level: int, score: double, logins: int}";

    private Sample() {}

    static List<Map<String, Object>> rows() throws IOException {
        List<String> columns = List.copyOf(BenchmarkJob.columns().keySet());
        // These columns come before the only one that may be quoted, or go on in a second line.
        return Files.readAllLines(BenchmarkJob.users(Settings.FOLDER, ROWS)).stream()
                .filter(line -> Character.isDigit(line.charAt(0)))
                .map(line -> line.split(","))
                .map(cells -> Map.<String, Object>of(
                        "name", cells[columns.indexOf("user_name")],
                        "email", cells[columns.indexOf("email")],
                        "status", Long.valueOf(cells[columns.indexOf("status")]),
                        "level", Long.valueOf(cells[columns.indexOf("level")]),
                        "score", Double.valueOf(cells[columns.indexOf("score")]),
                        "logins", Long.valueOf(cells[columns.indexOf("login_count")])))
                .toList();
    }
}
