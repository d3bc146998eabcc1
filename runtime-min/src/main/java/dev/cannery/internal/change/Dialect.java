package dev.cannery.internal.change;

/** The shape of one tool's change messages. */
public enum Dialect {
    DEBEZIUM("debezium_json"),
    CANAL("canal_json"),
    MAXWELL("maxwell_json");

    private final String format;

    Dialect(String format) {
        this.format = format;
    }

    /** The value of the option {@code format}. */
    public String format() {
        return format;
    }
}
