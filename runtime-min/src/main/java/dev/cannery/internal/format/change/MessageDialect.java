package dev.cannery.internal.format.change;

/** The shape of one tool's change messages. */
public enum MessageDialect {
    DEBEZIUM("debezium_json"),
    CANAL("canal_json"),
    MAXWELL("maxwell_json");

    private final String format;

    MessageDialect(String format) {
        this.format = format;
    }

    /** The dialect with this value of the option {@code format}. */
    public static MessageDialect of(String format) {
        for (MessageDialect dialect : values()) {
            if (dialect.format.equals(format)) {
                return dialect;
            }
        }
        throw new IllegalArgumentException("'" + format + "' is no format of change messages");
    }

    /** The value of the option {@code format}. */
    public String format() {
        return format;
    }
}
