package dev.cannery.cdc.internal;

import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import io.debezium.time.ZonedTimestamp;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Properties;
import org.apache.kafka.connect.data.SchemaBuilder;

/**
 * Keeps Debezium from reading MySQL's zero date in a {@code NOT NULL} column as 1970-01-01, or as the column's default. Both the driver and the log
 * give null for it, which in such a column can mean nothing else.
 */
public final class ZeroDates implements CustomConverter<SchemaBuilder, RelationalColumn> {
    /** The names of the schemas of these columns, whose values are ISO text or a zero date's. */
    static final String DATE = "dev.cannery.Date";

    static final String DATETIME = "dev.cannery.DateTime";

    static final String ZERO_DATE = "0000-00-00";
    static final String ZERO_DATETIME = "0000-00-00 00:00:00";

    @Override
    public void configure(Properties properties) {}

    @Override
    public void converterFor(
            RelationalColumn column, CustomConverter.ConverterRegistration<SchemaBuilder> registration) {
        if (column.isOptional()) {
            return;
        }
        switch (column.typeName().toLowerCase(Locale.ROOT)) {
            case "date" ->
                registration.register(
                        SchemaBuilder.string().name(DATE), value -> value == null ? ZERO_DATE : local(value));
            case "datetime" ->
                registration.register(
                        SchemaBuilder.string().name(DATETIME), value -> value == null ? ZERO_DATETIME : local(value));
            case "timestamp" ->
                registration.register(
                        ZonedTimestamp.builder(), value -> instant(value == null ? Instant.EPOCH : value));
            default -> {}
        }
    }

    private static String instant(Object value) {
        return value instanceof java.sql.Timestamp timestamp
                ? timestamp.toInstant().toString()
                : value instanceof TemporalAccessor time ? Instant.from(time).toString() : value.toString();
    }

    private static String local(Object value) {
        return value instanceof java.sql.Timestamp timestamp
                ? timestamp.toLocalDateTime().toString()
                : value.toString();
    }
}
