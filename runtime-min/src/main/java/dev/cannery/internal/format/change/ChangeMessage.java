package dev.cannery.internal.format.change;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.value.json.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One row's change, as a message states it.
 *
 * @param kind {@code INSERT}, {@code UPDATE_AFTER} for an update, or {@code DELETE}
 * @param sparse whether {@code before} holds only the columns that an update changed
 */
record ChangeMessage(
        RowKind kind,
        @Nullable JsonNode before,
        @Nullable JsonNode after,
        boolean sparse,
        @Nullable Instant time) {
    private static final Pattern LOSES_PARTITION =
            Pattern.compile("(?is)\\balter\\s.*\\s(truncate|drop|exchange)\\s+partition\\b");

    /** The table that a message is about, as {@code [database.][schema.]table}, if it says. */
    static @Nullable String table(MessageDialect dialect, JsonNode message) {
        boolean debezium = dialect == MessageDialect.DEBEZIUM;
        JsonNode place = debezium ? event(message).find("source") : message;
        if (place == null || place.find("table") == null) {
            return null;
        }
        StringJoiner name = new StringJoiner(".");
        for (String key : debezium ? List.of("db", "schema", "table") : List.of("database", "table")) {
            JsonNode part = place.find(key);
            if (part != null && !part.text().isEmpty()) {
                name.add(part.text());
            }
        }
        return name.toString();
    }

    /** One of a message's rows, if it has any, whatever else is in it. */
    static @Nullable JsonNode firstRow(MessageDialect dialect, JsonNode message) {
        JsonNode data = dialect == MessageDialect.DEBEZIUM ? event(message).find("after") : message.find("data");
        JsonNode rows = data != null ? data : event(message).find("before");
        if (rows == null || rows.children().isEmpty()) {
            return null;
        }
        return rows.isArray() ? rows.children().get(0) : rows;
    }

    /** A Debezium message without its optional wrapper. */
    static JsonNode event(JsonNode message) {
        JsonNode wrapped = message.member("payload");
        return wrapped == null ? message : wrapped;
    }

    /**
     * The changes in a message, of which a tombstone or a DDL event has none. One that removes rows without naming them
     * stops the run.
     */
    static List<ChangeMessage> of(MessageDialect dialect, JsonNode message) {
        if (message.isNull()) {
            return List.of();
        } else if (!message.isObject()) {
            throw new BadRowException("expected a " + dialect.format() + " message, which is a JSON object");
        }
        return switch (dialect) {
            case DEBEZIUM -> debezium(message);
            case CANAL -> canal(message);
            case MAXWELL -> maxwell(message);
        };
    }

    private static List<ChangeMessage> debezium(JsonNode message) {
        JsonNode event = event(message);
        boolean heartbeat = event.children().size() == 1 && event.member("ts_ms") != null;
        if (event.isNull() || heartbeat || event.member("ddl") != null || event.member("tableChanges") != null) {
            return List.of();
        }
        JsonNode committed = event.find("source", "ts_ms");
        Instant time = time(committed != null ? committed : event.find("ts_ms"), 1);
        JsonNode before = event.find("before");
        JsonNode after = event.find("after");
        String operation = word(event, "op");
        return switch (operation) {
            case "c", "r" -> List.of(new ChangeMessage(RowKind.INSERT, null, after, false, time));
            case "u" -> List.of(new ChangeMessage(RowKind.UPDATE_AFTER, before, after, false, time));
            case "d" -> List.of(new ChangeMessage(RowKind.DELETE, before, null, false, time));
            case "m" -> List.of();
            case "t" -> throw emptied(MessageDialect.DEBEZIUM, message, "was truncated");
            default -> throw new BadRowException("expected the op c, r, u or d", operation);
        };
    }

    private static List<ChangeMessage> canal(JsonNode message) {
        requireRowsKept(MessageDialect.CANAL, message);
        JsonNode ddl = message.find("isDdl");
        if (ddl != null && ddl.text().equals("true")) {
            return List.of();
        }
        String type = word(message, "type");
        RowKind kind =
                switch (type) {
                    case "insert", "init" -> RowKind.INSERT;
                    case "update" -> RowKind.UPDATE_AFTER;
                    case "delete" -> RowKind.DELETE;
                    case "query", "create", "alter", "rename", "cindex", "dindex" -> null;
                    default -> throw new BadRowException("expected the type INSERT, UPDATE or DELETE", type);
                };
        if (kind == null) {
            return List.of();
        }
        JsonNode data = message.find("data");
        JsonNode old = kind == RowKind.UPDATE_AFTER ? message.find("old") : null;
        if (data == null || !data.isArray()) {
            throw new BadRowException("expected an array of rows in 'data'");
        } else if (old != null
                && (!old.isArray() || old.children().size() != data.children().size())) {
            throw new BadRowException("expected in 'old' an array with one object for each row of 'data'");
        }
        Instant time = time(message.find("es"), 1);
        List<ChangeMessage> changes = new ArrayList<>();
        for (JsonNode row : data.children()) {
            changes.add(sparse(
                    kind,
                    old == null ? null : old.children().get(changes.size()).find(),
                    row,
                    time));
        }
        return changes;
    }

    private static List<ChangeMessage> maxwell(JsonNode message) {
        requireRowsKept(MessageDialect.MAXWELL, message);
        String type = word(message, "type");
        RowKind kind =
                switch (type) {
                    case "insert", "bootstrap-insert" -> RowKind.INSERT;
                    case "update" -> RowKind.UPDATE_AFTER;
                    case "delete" -> RowKind.DELETE;
                    default -> null;
                };
        if (kind != null) {
            return List.of(sparse(kind, message.find("old"), message.find("data"), time(message.find("ts"), 1000)));
        } else if (type.startsWith("bootstrap-")
                || type.startsWith("table-")
                || type.startsWith("database-")
                || type.equals("heartbeat")) {
            return List.of();
        }
        throw new BadRowException("expected the type insert, update or delete", type);
    }

    /** Stops the run on Canal's or Maxwell's DDL that removes rows. */
    private static void requireRowsKept(MessageDialect dialect, JsonNode message) {
        String type = message.find("type") == null ? "" : word(message, "type");
        JsonNode sql = message.find("sql");
        if (type.equals("truncate")) {
            throw emptied(dialect, message, "was truncated");
        } else if (type.equals("erase") || type.equals("table-drop")) {
            throw emptied(dialect, message, "was dropped");
        } else if (type.endsWith("alter")
                && sql != null
                && LOSES_PARTITION.matcher(sql.text()).find()) {
            throw emptied(dialect, message, "lost the rows of a partition");
        }
    }

    private static RunException emptied(MessageDialect dialect, JsonNode message, String how) {
        String table = table(dialect, message);
        return new RunException((table == null ? "the table " : "table '" + table + "' ") + how
                + ", which no change of rows can express");
    }

    private static ChangeMessage sparse(
            RowKind kind, @Nullable JsonNode old, @Nullable JsonNode data, @Nullable Instant time) {
        return kind == RowKind.DELETE
                ? new ChangeMessage(kind, data, null, false, time)
                : new ChangeMessage(kind, old, data, true, time);
    }

    private static String word(JsonNode message, String key) {
        JsonNode value = message.find(key);
        if (value == null) {
            throw new BadRowException("expected a change message, but it has no '" + key + "'");
        }
        return value.text().toLowerCase(Locale.ROOT);
    }

    private static @Nullable Instant time(@Nullable JsonNode number, int millisPerUnit) {
        if (number == null) {
            return null;
        }
        try {
            TimestampCell time = (TimestampCell) Cell.of(Type.TIMESTAMP_TZ);
            time.set(Instant.ofEpochMilli(Math.multiplyExact(Long.parseLong(number.text()), millisPerUnit)));
            return time.instant();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadRowException("expected a whole number as the time in '" + number.key() + "'", number);
        }
    }
}
