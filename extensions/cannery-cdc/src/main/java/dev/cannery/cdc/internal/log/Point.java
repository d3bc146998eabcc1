package dev.cannery.cdc.internal.log;

/**
 * A place in a server's log, between two transactions.
 *
 * @param order grows along the log
 * @param text the server's own words for it
 */
public record Point(long order, String text) {
    public boolean reaches(Point other) {
        return order >= other.order;
    }
}
