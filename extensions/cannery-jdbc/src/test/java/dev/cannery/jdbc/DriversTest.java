package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.read.plugin.Extensions;
import dev.cannery.jdbc.api.Dialect;
import java.util.ServiceLoader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DriversTest {
    /** The importer cannot ask a dialect, since the compiler depends on no extension. */
    @ParameterizedTest
    @ValueSource(strings = {"mysql", "mariadb", "postgresql", "sqlite"})
    void theDialectAndTheImporterSuggestTheDriverThatIsTested(String vendor) {
        Dialect.Library driver = ServiceLoader.load(Dialect.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(dialect -> dialect.subprotocol().equals(vendor))
                .findFirst()
                .flatMap(Dialect::driver)
                .orElseThrow();
        assertThat(Extensions.driver(driver.className())).hasValue(driver.artifact());
    }
}
