package dev.cannery.cdc.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cannery.cdc.internal.log.Change;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Log;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Sql;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as the log describes it before its rows, and the decoding of those rows. Values come as their text. */
final class LoggedRelation {
    /** Stands for a large value that an update has not changed, and which the log therefore leaves out. */
    private static final byte[] UNCHANGED = {};

    private static final Pattern MARK = Pattern.compile("'[^']*'|\"[^\"]*\"|\\?");

    private final Postgres server;
    private final String name;
    private final char identity;
    private final List<LoggedColumn> columns = new ArrayList<>();
    private final List<String> typeNames = new ArrayList<>();
    private final Map<Integer, Binding> bindings = new HashMap<>();

    /** @param type the type's oid and its modifier, as a field's detail starts */
    private record LoggedColumn(String name, boolean inKey, String type) {}

    /**
     * How a definition's fields are found among the columns.
     *
     * @param positions for each field its column, or -1 if it is generated and not logged
     * @param misfit why they cannot be, or the empty string
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Binding(
            Definition definition,
            int[] positions,
            List<Function<byte[], Object>> parsers,
            boolean keyOnly,
            String misfit) {}

    /** Reads the rest of a {@code Relation} message. */
    /** The last transaction that queries were found to see. */
    private long visible = -1;

    LoggedRelation(ByteBuffer message, Postgres server) {
        this.server = server;
        this.name = server.dialect.quote(text(message)) + "." + server.dialect.quote(text(message));
        this.identity = (char) message.get();
        for (int left = message.getShort(); left > 0; left--) {
            boolean inKey = (message.get() & 1) != 0;
            columns.add(new LoggedColumn(
                    text(message), inKey, Integer.toUnsignedString(message.getInt()) + ":" + message.getInt()));
        }
    }

    private static String text(ByteBuffer message) {
        int start = message.position();
        while (message.get() != 0) {}
        return new String(message.array(), message.arrayOffset() + start, message.position() - 1 - start, UTF_8);
    }

    private Binding bind(Definition definition) {
        List<String> names = columns.stream().map(LoggedColumn::name).toList();
        int[] positions = definition.names().stream().mapToInt(names::indexOf).toArray();
        List<String> key = columns.stream()
                .filter(LoggedColumn::inKey)
                .map(LoggedColumn::name)
                .toList();
        boolean whole = identity == 'f';
        String misfit = whole
                        || (identity == 'd'
                                && !definition.needsOldRows()
                                && Set.copyOf(key).equals(Set.copyOf(definition.key())))
                ? ""
                : "its key or its replica identity was changed";
        for (int i = 0; i < positions.length; i++) {
            Definition.Field field = definition.fields().get(i);
            if (positions[i] < 0
                    ? expression(field).isEmpty()
                    : !field.detail().startsWith(columns.get(positions[i]).type() + " ")) {
                misfit = "its column '" + field.name() + "' was dropped or retyped";
            }
        }
        return new Binding(
                definition,
                positions,
                definition.fields().stream()
                        .map(field -> server.dialect.parser(field.column(server.dialect)))
                        .toList(),
                !whole && !key.containsAll(definition.names()),
                misfit);
    }

    /** How a generated column is computed; the empty string for any other. */
    private static String expression(Definition.Field field) {
        return field.detail().substring(field.detail().indexOf(' ') + 1);
    }

    /** Reads the rest of an {@code Insert}, {@code Update} or {@code Delete} message. */
    @SuppressWarnings("ReferenceEquality")
    void deliver(byte kind, ByteBuffer message, long transaction, int table, Log.Listener listener)
            throws SQLException {
        Definition definition = listener.definition(table);
        if (definition == null) {
            return;
        }
        Binding binding = bindings.get(table);
        if (binding == null || binding.definition() != definition) {
            binding = bind(definition);
            bindings.put(table, binding);
        }
        if (!binding.misfit().isEmpty()) {
            listener.redefined(table, binding.misfit());
            return;
        }
        byte[][] before = message.get(message.position()) == 'N' ? null : tuple(message);
        byte[][] after = kind == 'D' ? null : tuple(message);
        if (after != null && !complete(after, before, binding, transaction)) {
            // The row has left this key since, and the log will say so. Until then it stays as it was, or away.
            if (before == null) {
                return;
            }
            after = null;
        }
        byte[][] old = kind == 'U' && before == null ? after : before;
        listener.change(
                table,
                new Change(
                        old == null ? null : values(old, binding, binding.keyOnly()),
                        after == null ? null : values(after, binding, false),
                        binding.keyOnly()));
    }

    @SuppressWarnings("NullAway") // The elements are null for null.
    private static byte[][] tuple(ByteBuffer message) {
        message.get();
        byte[][] values = new byte[message.getShort()][];
        for (int i = 0; i < values.length; i++) {
            byte form = message.get();
            if (form == 't') {
                values[i] = new byte[message.getInt()];
                message.get(values[i]);
            } else if (form == 'u') {
                values[i] = UNCHANGED;
            }
        }
        return values;
    }

    /** Takes the values that an update left out from its old row, or else from the table. Gives false if the row is gone. */
    @SuppressWarnings("ReferenceEquality")
    private boolean complete(byte[][] after, byte @Nullable [][] before, Binding binding, long transaction)
            throws SQLException {
        List<Integer> lacking = new ArrayList<>(0);
        for (int i = 0; i < after.length; i++) {
            if (after[i] == UNCHANGED && before != null && before[i] != null) {
                after[i] = before[i];
            } else if (after[i] == UNCHANGED && isNeeded(i, binding)) {
                lacking.add(i);
            }
        }
        if (lacking.isEmpty()) {
            return true;
        }
        if (transaction != visible) {
            server.awaitVisible(transaction);
            visible = transaction;
        }
        Sql query = Sql.of("SELECT " + lacking.stream().map(this::quoted).collect(joining(", ")) + " FROM ONLY " + name
                + " WHERE true");
        for (int i = 0; i < after.length; i++) {
            query = columns.get(i).inKey()
                    ? query.then(" AND " + quoted(i) + " = ?", new String(after[i], UTF_8))
                    : query;
        }
        return !query.list(server.connection(), server.dialect, row -> {
                    for (int i = 0; i < lacking.size(); i++) {
                        String text = row.getString(i + 1);
                        after[lacking.get(i)] = text == null ? null : text.getBytes(UTF_8);
                    }
                    return true;
                })
                .isEmpty();
    }

    private boolean isNeeded(int column, Binding binding) {
        return IntStream.of(binding.positions()).anyMatch(position -> position == column || position < 0);
    }

    private String quoted(int column) {
        return server.dialect.quote(columns.get(column).name());
    }

    private @Nullable Object[] values(byte[][] tuple, Binding binding, boolean keyOnly) throws SQLException {
        @Nullable Object[] values = new Object[binding.positions().length];
        for (int i = 0; i < values.length; i++) {
            int position = binding.positions()[i];
            if (position < 0) {
                values[i] =
                        keyOnly ? null : generate(binding.definition().fields().get(i), tuple);
            } else if (tuple[position] != null
                    && (!keyOnly || columns.get(position).inKey())) {
                values[i] = binding.parsers().get(i).apply(tuple[position]);
            }
        }
        return values;
    }

    /** The log lacks a generated column. Its expression is immutable, so the server can compute it again from the others. */
    private @Nullable Object generate(Definition.Field field, byte[][] tuple) throws SQLException {
        if (typeNames.isEmpty()) {
            for (LoggedColumn column : columns) {
                typeNames.add(server.value("SELECT format_type(?::oid, ?::int)", (Object[])
                        column.type().split(":")));
            }
        }
        String expression = expression(field);
        Sql row = Sql.of("SELECT 1");
        for (int i = 0; i < tuple.length; i++) {
            if (expression.contains(columns.get(i).name().replace("\"", "\"\""))) {
                Sql value = tuple[i] == null ? Sql.of("NULL") : Sql.of("?", new String(tuple[i], UTF_8));
                row = row.then(", ").then(value).then("::" + typeNames.get(i) + " AS " + quoted(i));
            }
        }
        Dialect.Fetcher fetcher = server.dialect.fetcher(field.column(server.dialect));
        return Sql.of("SELECT (" + escapeMarks(expression) + ")::" + field.spelling() + " FROM (")
                .then(row)
                .then(") logged")
                .list(server.connection(), server.dialect, result -> Optional.ofNullable(fetcher.fetch(result, 1)))
                .get(0)
                .orElse(null);
    }

    /** Outside quotes, JDBC takes a question mark for a parameter unless it is doubled. */
    private static String escapeMarks(String expression) {
        return MARK.matcher(expression)
                .replaceAll(match -> match.group().equals("?") ? "??" : Matcher.quoteReplacement(match.group()));
    }
}
