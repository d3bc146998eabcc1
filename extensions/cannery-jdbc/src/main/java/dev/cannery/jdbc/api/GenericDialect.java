package dev.cannery.jdbc.api;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.DatabaseColumn.Filling;
import dev.cannery.jdbc.api.DatabaseTable.IndexPart;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Any database, through JDBC's own metadata and standard SQL. It serves the URLs that no other dialect claims. Extend it
 * with what yours does otherwise:
 *
 * <pre>{@code
 * public final class Db2Dialect extends GenericDialect {
 *     public Db2Dialect() { super("db2"); }
 *
 *     public List<String> settings(Purpose purpose) { return List.of("SET CURRENT LOCK TIMEOUT 60"); }
 * }
 * }</pre>
 */
public class GenericDialect extends Dialect {
    /** Takes what stands after {@code jdbc:} in the database's URLs. */
    protected GenericDialect(String subprotocol) {
        super(subprotocol);
    }

    @Override
    public Optional<Library> driver() {
        return Optional.empty();
    }

    @Override
    public Optional<DatabaseTable> describe(Connection connection, String table) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        String folded =
                metadata.storesUpperCaseIdentifiers() ? table.toUpperCase(Locale.ROOT) : table.toLowerCase(Locale.ROOT);
        for (String name : List.of(table, folded)) {
            String schema = qualifier(name).orElse(connection.getSchema());
            List<DatabaseColumn> columns = columns(connection, schema, simpleName(name));
            if (!columns.isEmpty()) {
                Map<Integer, IndexPart> key = new TreeMap<>();
                try (ResultSet part = metadata.getPrimaryKeys(connection.getCatalog(), schema, simpleName(name))) {
                    while (part.next()) {
                        key.put(part.getInt("KEY_SEQ"), new IndexPart("", true, part.getString("COLUMN_NAME")));
                    }
                }
                List<IndexPart> parts = new ArrayList<>(key.values());
                parts.addAll(uniqueIndexes(connection, schema, simpleName(name)));
                return Optional.of(DatabaseTable.of(name, columns, parts, metadata.supportsTransactions()));
            }
        }
        return Optional.empty();
    }

    private static List<IndexPart> uniqueIndexes(Connection connection, @Nullable String schema, String table)
            throws SQLException {
        List<IndexPart> parts = new ArrayList<>();
        try (ResultSet part =
                connection.getMetaData().getIndexInfo(connection.getCatalog(), schema, table, true, true)) {
            while (part.next()) {
                String index = part.getString("INDEX_NAME");
                String column = part.getString("COLUMN_NAME");
                if (index != null) { // Else the row has the table's statistics.
                    parts.add(new IndexPart(index, false, part.getString("FILTER_CONDITION") == null ? column : null));
                }
            }
        }
        return parts;
    }

    private List<DatabaseColumn> columns(Connection connection, @Nullable String schema, String table)
            throws SQLException {
        List<DatabaseColumn> columns = new ArrayList<>();
        try (ResultSet column = connection.getMetaData().getColumns(connection.getCatalog(), schema, table, "%")) {
            while (column.next()) {
                if (column.getString("TABLE_NAME").equals(table)) { // To the driver, the name was a pattern.
                    SqlType declared = SqlType.parse(spelling(
                            column.getInt("DATA_TYPE"),
                            column.getString("TYPE_NAME"),
                            column.getInt("COLUMN_SIZE"),
                            column.getInt("DECIMAL_DIGITS")));
                    boolean nullable = column.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
                    boolean hasDefault = column.getString("COLUMN_DEF") != null;
                    boolean counter = "YES".equals(column.getString("IS_AUTOINCREMENT"));
                    boolean generated = "YES".equals(column.getString("IS_GENERATEDCOLUMN"));
                    columns.add(new DatabaseColumn(
                            column.getString("COLUMN_NAME"),
                            declared,
                            type(declared).withNullable(nullable),
                            Filling.of(generated, counter, hasDefault)));
                }
            }
        }
        return columns;
    }

    @Override
    protected String spelling(ResultSetMetaData result, int index) throws SQLException {
        return spelling(
                result.getColumnType(index),
                result.getColumnTypeName(index),
                result.getPrecision(index),
                result.getScale(index));
    }

    private static String spelling(int code, String ownName, int size, int digits) {
        return switch (code) {
            case Types.BIT, Types.BOOLEAN -> "boolean";
            case Types.TINYINT, Types.SMALLINT -> "smallint"; // A tinyint is signed in some, and unsigned in others.
            case Types.INTEGER -> "integer";
            case Types.BIGINT -> "bigint";
            case Types.REAL -> "real";
            case Types.FLOAT, Types.DOUBLE -> "double";
            case Types.NUMERIC, Types.DECIMAL -> "decimal(" + size + "," + digits + ")";
            case Types.CHAR, Types.NCHAR -> "char(" + size + ")";
            case Types.VARCHAR, Types.NVARCHAR -> "varchar(" + size + ")";
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> "blob";
            case Types.DATE -> "date";
            case Types.TIME -> "time(" + digits + ")";
            case Types.TIMESTAMP -> "timestamp(" + digits + ")";
            case Types.TIMESTAMP_WITH_TIMEZONE -> "timestamp(" + digits + ") with time zone";
            default -> ownName;
        };
    }

    @Override
    public Type type(SqlType declared) {
        return switch (declared.name()) {
            case "boolean" -> Type.BOOLEAN;
            case "smallint" -> Type.SMALLINT;
            case "integer" -> Type.INT;
            case "bigint" -> Type.BIGINT;
            case "real" -> Type.FLOAT;
            case "double" -> Type.DOUBLE;
            case "decimal" -> declared.decimal();
            case "char", "varchar" -> declared.text(declared.name().equals("char"));
            case "blob" -> Type.BYTES;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamp with time zone" -> Type.TIMESTAMP_TZ;
            default -> Type.STRING;
        };
    }

    @Override
    public int snapshotIsolation(Connection connection) throws SQLException {
        return connection.getMetaData().supportsTransactionIsolationLevel(Connection.TRANSACTION_SERIALIZABLE)
                ? Connection.TRANSACTION_SERIALIZABLE
                : connection.getTransactionIsolation();
    }

    /** No clause is understood by all, so the driver alone is told. */
    @Override
    public String limit(int rows) {
        return "";
    }

    @Override
    public Fetcher fetcher(DatabaseColumn column) {
        return switch (column.type().kind()) {
            case BOOLEAN -> (result, index) -> result.getObject(index, Boolean.class);
            case INTEGER, DECIMAL -> ResultSet::getBigDecimal;
            case FLOAT -> (result, index) -> result.getObject(index, Float.class);
            case DOUBLE -> (result, index) -> result.getObject(index, Double.class);
            case BYTES -> ResultSet::getBytes;
            case DATE -> (result, index) -> result.getObject(index, LocalDate.class);
            case TIME -> (result, index) -> result.getObject(index, LocalTime.class);
            case TIMESTAMP -> (result, index) -> result.getObject(index, LocalDateTime.class);
            case TIMESTAMP_TZ ->
                (result, index) -> {
                    OffsetDateTime value = result.getObject(index, OffsetDateTime.class);
                    return value == null ? null : value.toInstant();
                };
            case STRING, JSON, ARRAY, MAP, STRUCT ->
                column.type().isCharacter() ? Fetched::unpadded : ResultSet::getString;
        };
    }

    @Override
    protected String spell(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> signedInteger(type);
            case FLOAT -> "REAL";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> "NUMERIC(" + type.precision() + "," + type.scale() + ")";
            case STRING ->
                type.length() == 0 ? "VARCHAR(4000)" : type.nullable().toString();
            case BYTES -> "BLOB";
            case DATE -> "DATE";
            case TIME -> "TIME(6)";
            case TIMESTAMP -> "TIMESTAMP(6)";
            case TIMESTAMP_TZ -> "TIMESTAMP(6) WITH TIME ZONE";
            case ARRAY, MAP, STRUCT, JSON -> "CLOB";
        };
    }

    /** The database would go between a time with a zone and one without in its session's zone, rather than in UTC. */
    @Override
    public Optional<Fit> fit(Type from, DatabaseColumn column) {
        if (from.kind() == Kind.DATE || !(Cell.of(column.type()) instanceof TimestampCell stored)) {
            return super.fit(from, column);
        }
        return super.fit(from, column).map(fit -> cell -> {
            TimestampCell time = (TimestampCell) fit.apply(cell);
            stored.set(time.epochSecond(), time.nano());
            return stored;
        });
    }

    /** Not every driver can release a savepoint, and the commit does it for all. */
    @Override
    public void release(Connection connection, Savepoint savepoint) {}
}
