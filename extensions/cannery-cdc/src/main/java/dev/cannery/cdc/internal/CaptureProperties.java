package dev.cannery.cdc.internal;

import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The option {@code properties}: a few names of the capture's own, and under {@code database.} those of the JDBC driver. */
final class CaptureProperties {
    private static final List<String> OWN = List.of("slot.name", "publication.name", "database.server.id");
    private static final String DRIVER = "database.";

    private CaptureProperties() {}

    static void check(Map<String, Setting> properties, Planning planning) {
        properties.forEach((name, value) -> {
            if (!OWN.contains(name) && (!name.startsWith(DRIVER) || name.startsWith("database.ssl."))) {
                planning.error(
                        name,
                        "'" + name + "' cannot be set",
                        "cdc takes " + String.join(", ", OWN)
                                + ", and database.NAME for a property of the JDBC driver, such as sslMode");
            } else if (name.toLowerCase(Locale.ROOT).endsWith("password")
                    && value.constant().isPresent()) {
                planning.error(
                        value, "a credential written here would end up in the jar", "write ${env.NAME} in its place");
            }
        });
    }

    static Map<String, String> ofDriver(Map<String, String> properties) {
        Map<String, String> ofDriver = new HashMap<>();
        properties.forEach((name, value) -> {
            if (!OWN.contains(name)) {
                ofDriver.put(name.substring(DRIVER.length()), value);
            }
        });
        return ofDriver;
    }
}
