package dev.cannery.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;

/** Keeps every Spark of the tests off the network. */
final class Loopback {
    static final Map<String, String> SETTINGS = Map.of(
            "spark.driver.host", "127.0.0.1",
            "spark.driver.bindAddress", "127.0.0.1",
            "spark.ui.enabled", "false",
            "spark.master.rest.enabled", "false");

    static final Map<String, String> ENVIRONMENT =
            Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost");

    private Loopback() {}

    /** The settings of a Spark in this JVM at parallelism 2, and then these keys and values. */
    static Map<String, String> local(String... more) {
        assertThat(System.getenv()).as("the environment that the POM gives").containsAllEntriesOf(ENVIRONMENT);
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.put("spark.master", "local[2]");
        for (int i = 0; i < more.length; i += 2) {
            settings.put(more[i], more[i + 1]);
        }
        return settings;
    }
}
