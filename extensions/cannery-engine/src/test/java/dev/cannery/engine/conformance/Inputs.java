package dev.cannery.engine.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/** The suite's seeded data. Its large files span many chunks, so that every engine has to divide them. */
final class Inputs {
    private static final int ORDERS = 30_000;
    private static final int CUSTOMERS = 6_000;
    private static final int CHANGES = 3_000;
    private static final List<String> STATUSES = List.of("open", "paid", "void", "lost");
    private static final List<String> COUNTRIES = List.of("de", "fr", "jp", "br", "xx");
    private static final List<String> NOTES = List.of(
            "plain words",
            "\"one line\nand a second, 7,8\"",
            "\"she said \"\"no\"\"\r\n\r\n9,1\"",
            "5\" nail",
            "",
            "größer 東京");

    private final Path folder;
    private final Random random = new Random(8);

    Inputs(Path folder) {
        this.folder = folder;
    }

    void write() throws IOException {
        Files.createDirectories(folder.resolve("countries"));
        Files.writeString(folder.resolve("orders.csv"), orders());
        Files.writeString(folder.resolve("customers.json"), customers());
        Files.writeString(folder.resolve("countries/a.csv"), "code,region\nde,Europe\nfr,Europe\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("countries/b.csv.gz")))) {
            out.write("Region;Code\nAsia;jp\nAmerica;br\n".getBytes(UTF_8));
        }
        Files.writeString(
                folder.resolve("user-changes.jsonl"), changes(() -> "\"country\":\"" + any(COUNTRIES) + "\""));
        Files.writeString(folder.resolve("cart-changes.jsonl"), changes(() -> "\"user\":" + random.nextInt(320)));
    }

    /** A byte order mark, a title, a header in another order, quoted line ends, bad and blank rows, and a footer. */
    private String orders() {
        StringBuilder csv = new StringBuilder("\uFEFFOrders of the year\n\nnote,Status,unused,total,customer,id\n");
        for (int id = 1; id <= ORDERS; id++) {
            String total = id % 1234 == 0 ? "free" : random.nextInt(500) + "." + random.nextInt(10);
            String customer = id % 101 == 0 ? "" : String.valueOf(random.nextInt(CUSTOMERS + 50));
            csv.append(
                    String.join(",", any(NOTES), any(STATUSES), "x".repeat(20), total, customer, String.valueOf(id)));
            csv.append(id % 5000 == 0 ? "\n\n" : "\n");
        }
        return csv.append("the end\n").toString();
    }

    private String customers() {
        StringJoiner json = new StringJoiner(",\n", "[", "]\n");
        for (int id = 0; id < CUSTOMERS; id++) {
            json.add("{\"id\": %d,\n \"name\": \"%s\", \"country\": \"%s\"}"
                    .formatted(id * 7 % CUSTOMERS, "n}, {".repeat(random.nextInt(30)), any(COUNTRIES)));
        }
        return json.toString();
    }

    /** Inserts, updates and deletes of 300 keys, with whole old rows. */
    private String changes(Supplier<String> member) {
        Map<Integer, String> rows = new HashMap<>();
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < CHANGES; i++) {
            int id = random.nextInt(300);
            String before = rows.remove(id);
            String after = before != null && random.nextInt(4) == 0
                    ? null
                    : "{\"id\":%d,%s,\"score\":%d}".formatted(id, member.get(), random.nextInt(50));
            if (after != null) {
                rows.put(id, after);
            }
            String op = before == null ? "c" : after == null ? "d" : "u";
            log.append("{\"before\":%s,\"after\":%s,\"op\":\"%s\"}\n".formatted(before, after, op));
        }
        return log.toString();
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
