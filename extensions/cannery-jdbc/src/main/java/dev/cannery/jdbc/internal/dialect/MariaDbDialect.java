package dev.cannery.jdbc.internal.dialect;

import com.google.auto.service.AutoService;
import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Fetched;
import dev.cannery.jdbc.api.Purpose;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;

/** MariaDB's driver. The server speaks MySQL's SQL. */
@AutoService(Dialect.class)
public final class MariaDbDialect extends MySqlDialect {
    static {
        // The driver would print every refusal, with the values in it, sensitive or not.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    }

    public MariaDbDialect() {
        super("mariadb");
    }

    @Override
    public Optional<Library> driver() {
        return Optional.of(new Library("org.mariadb.jdbc.Driver", "org.mariadb.jdbc:mariadb-java-client:3.5.11"));
    }

    @Override
    public Map<String, String> properties(Purpose purpose) {
        // The text protocol cuts a float to six digits.
        return Map.of(
                "useServerPrepStmts", "true",
                "useBulkStmts", "true",
                "tinyInt1isBit", "false",
                "yearIsDateType", "false",
                "allowLocalInfile", "false");
    }

    @Override
    public int fetchSize() {
        return 1000;
    }

    /** The driver starts a new bulk command whenever a column's type changes, and a null has a type of its own. */
    @Override
    public void bindInserted(PreparedStatement statement, int index, Cell cell) throws SQLException {
        if (cell.isNull()) {
            statement.setString(index, null);
        } else if (cell instanceof IntegerCell || cell instanceof DecimalCell) {
            statement.setString(index, codecs().toText(cell));
        } else {
            bind(statement, index, cell);
        }
    }

    @Override
    public int rowsPerUpsert(int columns, boolean distinctKeys) {
        return Math.max(1, 6000 / columns);
    }

    /** This driver parses a date even to give it as text, and fails on one such as 2024-00-10. */
    @Override
    public Fetcher fetcher(DatabaseColumn column) {
        Kind kind = column.type().kind();
        if (kind != Kind.DATE && kind != Kind.TIMESTAMP && kind != Kind.TIMESTAMP_TZ) {
            return super.fetcher(column);
        }
        Fetcher fetcher = kind == Kind.DATE ? super.fetcher(column) : zoneless(super.fetcher(column));
        return (result, index) -> {
            try {
                return fetcher.fetch(result, index);
            } catch (SQLDataException | DateTimeException | IllegalArgumentException e) {
                return new NoSuchDay();
            }
        };
    }

    /** Every other way to a timestamp leads through the JVM's zone, which moves the times that a clock change skips. */
    private static Fetcher zoneless(Fetcher asText) {
        Calendar utc = new StrictCalendar();
        return (result, index) -> {
            Timestamp time = result.getTimestamp(index, utc);
            // A zero date comes as null, and only its text tells it from one.
            return time == null
                    ? asText.fetch(result, index)
                    : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC);
        };
    }

    /** Proleptic, in UTC, and never lenient, which the driver would make it, to roll month 0 into the year before. */
    private static final class StrictCalendar extends GregorianCalendar {
        private static final long serialVersionUID = 1;

        StrictCalendar() {
            super(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
            setGregorianChange(new Timestamp(Long.MIN_VALUE / 2));
            super.setLenient(false);
        }

        @Override
        public void setLenient(boolean lenient) {}
    }

    private record NoSuchDay() implements Fetched.Special {
        @Override
        public void decode(Cell into, Codecs codecs) {
            throw new BadRowException(
                    "expected a day of the calendar; to keep this one, select it with CAST(… AS CHAR)");
        }

        @Override
        public String toString() {
            return "(no such day)";
        }
    }
}
