package dev.cannery.cdc.internal.log;

import java.sql.Connection;
import java.util.function.LongPredicate;

/**
 * An open transaction that sees the database at one moment, and that moment's place in the log.
 *
 * @param includes whether it sees one of the log's transactions
 * @param caughtUpAt from where on the log's transactions are as new as the snapshot
 * @param forgetAt after where it includes no more of them
 */
public record Snapshot(Connection connection, LongPredicate includes, Point caughtUpAt, Point forgetAt) {}
