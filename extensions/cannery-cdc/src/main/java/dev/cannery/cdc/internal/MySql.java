package dev.cannery.cdc.internal;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.Database;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Sql;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/** MySQL or MariaDB, through the binary log. */
final class MySql extends Server {
    private static final Map<String, String> NEEDED = new TreeMap<>(Map.of(
            "log_bin",
            "ON",
            "binlog_format",
            "ROW",
            "binlog_row_image",
            "FULL",
            "log_bin_compress",
            "OFF",
            "binlog_row_value_options",
            ""));

    /** The log's client tells stderr of every connection. A logger keeps its level only while someone holds it. */
    private static final Logger CLIENT_LOG = Logger.getLogger("com.github.shyiko.mysql.binlog");

    private final Map<String, String> variables = new HashMap<>();
    private final String defaultDatabase;

    MySql(Database database) {
        super(database);
        CLIENT_LOG.setLevel(Level.WARNING);
        ask(connection -> Sql.of("SHOW GLOBAL VARIABLES")
                        .list(
                                connection,
                                database.dialect(),
                                row -> Map.entry(row.getString(1), String.valueOf(row.getString(2)))))
                .forEach(variable -> variables.put(variable.getKey(), variable.getValue()));
        defaultDatabase = query("SELECT DATABASE()").get(0);
    }

    @Override
    void check(Notebook notebook, RunContext context) {
        if (!ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC)) {
            // A jar sets its zone itself, so only a program that embeds the pipeline gets here.
            throw new RunException(
                    "Debezium would shift a snapshot's timestamps by this JVM's zone; start it with -Duser.timezone=UTC");
        }
        NEEDED.forEach((setting, needed) -> require(setting, variables.getOrDefault(setting, needed), needed));
    }

    @Override
    boolean logsWholeRows(DatabaseTable table) {
        return true;
    }

    @Override
    String qualify(String table) {
        String name = table.contains(".") ? table : defaultDatabase + "." + table;
        return "1".equals(variables.get("lower_case_table_names")) ? name.toLowerCase(Locale.ROOT) : name;
    }

    @Override
    String qualifierField() {
        return "db";
    }

    @Override
    Map<String, String> settings(Address address, Notebook notebook, Collection<String> tables) {
        boolean mariaDb = variables.getOrDefault("version", "").contains("MariaDB");
        Map<String, String> settings = new HashMap<>();
        settings.put(
                "connector.class",
                mariaDb
                        ? "io.debezium.connector.mariadb.MariaDbConnector"
                        : "io.debezium.connector.mysql.MySqlConnector");
        settings.put(
                "database.server.id",
                Integer.toString(ThreadLocalRandom.current().nextInt(1 << 20, Integer.MAX_VALUE)));
        settings.put(
                "database.include.list",
                tables.stream()
                        .map(table -> Pattern.quote(table.split("\\.")[0]))
                        .distinct()
                        .collect(joining(",")));
        settings.put("include.schema.changes", "false");
        settings.put("schema.history.internal.store.only.captured.tables.ddl", "true");
        settings.put("bigint.unsigned.handling.mode", "precise");
        settings.put("enable.time.adjuster", "false");
        settings.put("converters", "zerodates");
        settings.put("zerodates.type", ZeroDates.class.getName());
        // Either driver would otherwise read a snapshot's timestamps in the zone of the JVM or of the server.
        settings.put(mariaDb ? "database.timezone" : "database.connectionTimeZone", "+00:00");
        settings.put("database.forceConnectionTimeZoneToSession", "true");
        // The log's own client does not read the driver's settings.
        Optional.ofNullable(address.parameters().get("sslMode"))
                .ifPresent(mode -> settings.put("database.ssl.mode", mode.toLowerCase(Locale.ROOT)));
        return settings;
    }
}
