package dev.cannery.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** A program that Cannery is timed against. Its script gives rows, and a prelude and an ending are put around it. */
enum Peer {
    DUCKDB("DuckDB", ".sql") {
        @Override
        List<String> command(String query, String output) throws IOException {
            String options = Pattern.compile("(?m)^-- options: (.+)$")
                    .matcher(query)
                    .results()
                    .map(found -> " (" + found.group(1) + ")")
                    .findFirst()
                    .orElse("");
            return List.of(
                    Settings.DUCKDB, "-c", prelude() + "COPY (\n" + query + ") TO '" + output + "'" + options + ";");
        }

        @Override
        String version() throws IOException, InterruptedException {
            return Usage.of(Settings.FOLDER, List.of(Settings.DUCKDB, "--version"))
                    .log()
                    .split(" ")[0];
        }
    },

    POLARS("Polars", ".py") {
        @Override
        List<String> command(String script, String output) throws IOException {
            return List.of(Settings.PYTHON, "-c", prelude() + script + "save(rows, '" + output + "', **options)");
        }

        @Override
        String version() throws IOException, InterruptedException {
            return Usage.of(Settings.FOLDER, List.of(Settings.PYTHON, "-c", "import polars; print(polars.__version__)"))
                    .log()
                    .strip();
        }
    };

    final String title;
    final String extension;

    Peer(String title, String extension) {
        this.title = title;
        this.extension = extension;
    }

    abstract List<String> command(String script, String output) throws IOException;

    abstract String version() throws IOException, InterruptedException;

    final String prelude() throws IOException {
        return Inputs.withColumns(Folders.resource("prelude" + extension));
    }
}
