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

    /** The value of the option {@code format}. */
    public String format() {
        return format;
    }
}
