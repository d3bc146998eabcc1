package dev.cannery.cdc.internal.mysql;

import dev.cannery.cdc.internal.log.Point;

/**
 * A {@link Point} of the binary log.
 *
 * @param created when the file was begun, which tells it from one of the same name after a reset or on another server; 0
 *     if that is not known
 */
record BinlogPoint(String file, long position, long created) {
    private static final int POSITION_BITS = 36;

    static BinlogPoint of(Point point) {
        String[] parts = point.text().split(":", 3);
        return new BinlogPoint(parts[2], Long.parseLong(parts[1]), Long.parseLong(parts[0]));
    }

    long order() {
        return (Long.parseLong(file.substring(file.lastIndexOf('.') + 1)) << POSITION_BITS) + position;
    }

    Point point() {
        return new Point(order(), created + ":" + position + ":" + file);
    }
}
