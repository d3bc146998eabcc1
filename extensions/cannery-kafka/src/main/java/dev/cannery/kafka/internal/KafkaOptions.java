package dev.cannery.kafka.internal;

import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.plan.Range;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The options of the source and of the sink. */
@Doc(
        "A Kafka topic whose records' values are JSON rows or change messages. A written record's key is the primary key, as a JSON object.")
public record KafkaOptions(
        @Doc("The bootstrap servers, as `host:port,host:port`.")
        Setting servers,

        @Doc("The topic.") Setting topic,

        @Default("json") @Doc("`json` for a row in each record, or `debezium_json`, `canal_json` or `maxwell_json`.")
        Encoding format,

        @Default("{}") @Doc("Further settings of Kafka's client, such as `security.protocol`.")
        Map<String, Setting> properties,

        @Default("{}") @Doc("Source: the format of single date, time or timestamp columns, by name.")
        Map<String, String> formats,

        @Doc("Change messages: the table whose changes to take, `[database.]table`. By default the source's `table`.")
        @Range(min = 1)
        Optional<String> fromTable,

        @Doc(
                "Debezium: whether old rows are whole, as under `REPLICA IDENTITY FULL`. By default each delete is judged by its values.")
        Optional<Boolean> wholeOldRows) {
    private static final Pattern SECRET = Pattern.compile(".*(password|secret|jaas\\.config|keystore\\.key)");

    /** What a record's value holds. */
    public enum Encoding {
        JSON,
        DEBEZIUM_JSON,
        CANAL_JSON,
        MAXWELL_JSON
    }

    /** The format as the pipeline spells it. */
    String formatName() {
        return format.name().toLowerCase(Locale.ROOT);
    }

    /** Reports a credential that is spelt out, and a setting that Cannery's promises rest on. */
    void check(Planning planning, Set<String> fixed) {
        properties.forEach((name, value) -> {
            if (fixed.contains(name)) {
                planning.error(
                        name, "'" + name + "' cannot be set, since rows could then be lost or misread", "remove it");
            } else if (SECRET.matcher(name).matches() && value.constant().isPresent()) {
                planning.error(
                        value, "a credential written here would end up in the jar", "write ${env.NAME} in its place");
            }
        });
    }

    /** Reports each option for reading that was given, but for those that are heeded. */
    void checkHeeded(Planning planning, String reader, Set<String> heeded) {
        Map<String, Boolean> given = Map.of(
                "formats", !formats.isEmpty(),
                "from_table", fromTable.isPresent(),
                "whole_old_rows", wholeOldRows.isPresent());
        given.forEach((key, isGiven) -> {
            if (isGiven && !heeded.contains(key)) {
                planning.error(planning.option(key), "'" + key + "' has no meaning for " + reader, "remove it");
            }
        });
    }

    /** A client's settings: these defaults, and over them the pipeline's. */
    Map<String, Object> client(RunContext context, Map<String, String> defaults) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.put("bootstrap.servers", context.resolve(servers));
        settings.put("enable.metrics.push", "false");
        properties.forEach((name, value) -> settings.put(name, context.resolve(value)));
        return settings;
    }

    /** A fault of the client, whose own message is often only that of its innermost cause. */
    RunException failure(RunContext context, String verb, Throwable fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return new RunException(
                "cannot " + verb + " topic '" + context.resolve(topic) + "' at " + context.resolve(servers) + ": "
                        + root.getMessage(),
                fault);
    }
}
