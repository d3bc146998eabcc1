package dev.cannery.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EverydayScriptsTest {
    private static final String FIELDS =
            "{id: bigint not null, name: string, email: string, phone: string, card: string, country: varchar(2),"
                    + " status: string, age: int, amount: string, total: 'decimal(12,2)', created: timestamp, payload: string,"
                    + " tags: array<string>, attributes: 'map<string,string>', address: {street: string, zip: string},"
                    + " items: 'array<struct<sku: string, qty: int, price: decimal(8,2)>>'}";

    private static final String ROWS = """
            {"id":1,"name":"ada  LOVELACE","email":" Ada@Example.org","phone":"+44 20 7946 0000","card":"4000123412341234","country":"DE","status":"open","age":36,"amount":"12,505","total":1500.5,"created":"2024-03-09T14:30:00.1239","payload":"{\\"source\\":\\"web\\"}","tags":["B","a","b"],"attributes":{"size":"M","7":"x"},"address":{"street":"Main St","zip":"10115"},"items":[{"sku":"a","qty":2,"price":19.99},{"sku":"b","qty":1,"price":0.1}]}
            {"id":4611686018427387905,"email":"bob@example.com","status":"closed","age":130,"total":20,"payload":"{","tags":[],"items":[],"address":{}}
            {"id":3}
            """;

    @Test
    void mostCompileAndAllAgreeWithTheEngine() throws Exception {
        BothPaths paths = new BothPaths("everyday", FIELDS, ROWS);
        Map<String, String> scripts = new LinkedHashMap<>();
        Map<String, String> onEngine = new LinkedHashMap<>();
        for (String section : Stream.of(Files.readString(Path.of("src/test/resources/everyday.js"))
                        .split("\n//# "))
                .skip(1)
                .toList()) {
            String[] parts = section.split("\n", 2);
            scripts.put(parts[0], parts[1].strip());
            String verdict = paths.verdict(parts[1]);
            if (!BothPaths.compiles(verdict)) {
                onEngine.put(parts[0], verdict);
            }
        }
        List<BothPaths.Outcome> outcomes = paths.run(List.copyOf(scripts.values()));

        assertThat(outcomes).hasSize(30).allSatisfy(outcome -> assertThat(outcome.rows())
                .isNotEmpty());
        assertThat(onEngine)
                .containsOnlyKeys("enrich-price-text", "clean-tags", "clean-payload", "mask-hash", "fan-out-units");
    }
}
