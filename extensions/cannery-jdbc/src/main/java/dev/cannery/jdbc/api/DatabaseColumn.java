package dev.cannery.jdbc.api;

import dev.cannery.api.data.Type;

/**
 * A column as the database has it.
 *
 * @param type the Cannery type that it is read as
 */
public record DatabaseColumn(String name, SqlType declared, Type type, Filling filling) {
    /** Where the column's value comes from. */
    public enum Filling {
        /** From the statement alone. */
        GIVEN,
        /** From the statement, else from a default. */
        DEFAULT,
        /** From the statement, else, or if that gives null, from a counter. */
        COUNTER,
        /** From the database alone. */
        GENERATED;

        public static Filling of(boolean generated, boolean counter, boolean hasDefault) {
            return generated ? GENERATED : counter ? COUNTER : hasDefault ? DEFAULT : GIVEN;
        }
    }
}
