package dev.cannery.cdc.internal.mysql;

import java.util.Locale;

/** A table with its database. Both are in lower case, since a server may or may not ignore case. */
record TableName(String database, String table) {
    TableName {
        database = database.toLowerCase(Locale.ROOT);
        table = table.toLowerCase(Locale.ROOT);
    }
}
