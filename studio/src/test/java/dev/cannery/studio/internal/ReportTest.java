package dev.cannery.studio.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @Test
    void holdsNoValueOfAnOptionAndLoadsNothing(@TempDir Path home) throws IOException {
        Shop shop = Shop.in(home);
        Files.writeString(shop.pipelines().resolve("private.yaml"), """
                description: </script><!-- Mine
                params: {key: first-secret}
                sources:
                  - name: in
                    rows: [[second-secret]]
                    schema: {fields: {card: string}}
                transforms:
                  - name: salted
                    set: {hash: record.card + 'third-secret'}
                sinks:
                  - {name: out, file: fourth-secret.csv}
                """);
        assertThat(Files.readString(shop.report()))
                .contains(
                        "\"with-customer\"",
                        "\"salted\"",
                        "\\u003c/script>\\u003c!-- Mine",
                        "default-src 'none'",
                        "connect-src 'none'")
                .doesNotContain("-secret", "Copper kettle", home.toString(), " src=", "innerHTML");
    }
}
