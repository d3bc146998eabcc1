package dev.cannery.benchmark;

import java.nio.file.Path;

/** What the POM tells the benchmark. */
final class Settings {
    static final int ROWS = Integer.parseInt(System.getProperty("benchmark.rows"));
    static final int ROUNDS = Integer.parseInt(System.getProperty("benchmark.rounds"));
    static final Path FOLDER = Path.of(System.getProperty("benchmark.folder"));

    private Settings() {}
}
