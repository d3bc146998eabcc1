package dev.cannery.benchmark;

import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** The seeded, invented inputs. Each is written when it is first asked for, and kept. */
final class Inputs {
    static final Path FOLDER = Settings.FOLDER.resolve("rows-" + Settings.ROWS);

    private static final List<String> METHODS = List.of("GET", "GET", "GET", "POST", "PUT", "HEAD");
    private static final List<String> STATUSES = List.of("200", "200", "200", "200", "201", "304", "404", "500");
    private static final List<String> CITIES =
            List.of("Lagos", "São Paulo", "Kraków", "大阪", "Perth", "Reykjavík", "Quito");
    private static final List<String> WORDS =
            List.of("basket", "search", "mobile", "cached", "beta", "account", "help", "offer");
    private static final List<String> AGENTS =
            List.of("null", "null", "\"Browser/7.1 (X11; Linux)\"", "\"crawler \\\"polite\\\" 2.0\"");
    private static final LocalDateTime FIRST_MOMENT = LocalDateTime.of(2022, 1, 1, 0, 0);

    private final SplittableRandom random = new SplittableRandom(11);

    private Inputs() {}

    static Path users() throws IOException {
        return BenchmarkJob.users(FOLDER, Settings.ROWS);
    }

    static Path requests() throws IOException {
        return write("requests.jsonl", "", Settings.ROWS, new Inputs()::request);
    }

    /** Two for each user, on average, in no order of payer. */
    static Path payments() throws IOException {
        return write("payments.csv", "number,payer,amount,due\n", 2 * Settings.ROWS, new Inputs()::payment);
    }

    private static Path write(String name, String header, int rows, IntFunction<String> line) throws IOException {
        Path file = Files.createDirectories(FOLDER).resolve(name);
        if (!Files.exists(file)) {
            Path partial = FOLDER.resolve(name + ".partial");
            try (Writer out = Files.newBufferedWriter(partial)) {
                out.write(header);
                for (int number = 1; number <= rows; number++) {
                    out.write(line.apply(number) + "\n");
                }
            }
            Files.move(partial, file);
        }
        return file;
    }

    private String request(int id) {
        StringJoiner labels = new StringJoiner(",", "[", "]");
        for (int left = random.nextInt(4); left > 0; left--) {
            labels.add('"' + any(WORDS) + '"');
        }
        return "{\"id\":" + id
                + ",\"method\":\"" + any(METHODS)
                + "\",\"received\":\"" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment())
                + "\",\"client\":{\"account\":" + random.nextInt(Settings.ROWS) + ",\"city\":\"" + any(CITIES)
                + "\"},\"path\":\"/" + any(WORDS) + "/" + any(WORDS) + "?page=" + random.nextInt(100_000)
                + "\",\"agent\":" + any(AGENTS)
                + ",\"status\":" + any(STATUSES)
                + ",\"labels\":" + labels + "}";
    }

    private String payment(int number) {
        return number + "," + random.nextInt(1, Settings.ROWS + 1) + "," + BigDecimal.valueOf(random.nextInt(80_000), 2)
                + "," + moment().toLocalDate();
    }

    private LocalDateTime moment() {
        return FIRST_MOMENT.plusSeconds(random.nextInt(120_000_000));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
