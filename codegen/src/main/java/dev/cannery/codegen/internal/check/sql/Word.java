package dev.cannery.codegen.internal.check.sql;

import java.util.Locale;

/** A name, text, type or interval as the user meant it, without quotes, and its place in the query. */
record Word(Role role, String text, int offset) {
    enum Role {
        PLAIN,
        QUOTED,
        PARAM,
        INTERVAL
    }

    boolean is(String keyword) {
        return role == Role.PLAIN && text.equalsIgnoreCase(keyword);
    }

    String upper() {
        return text.toUpperCase(Locale.ROOT);
    }

    SqlException mistake(String problem, String hint) {
        return SqlException.at(offset, problem, hint);
    }
}
