package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;

/** One kind of level of the page that is being gathered. While all are the highest, as most are, it only counts them. */
final class PageLevels {
    private final int highest;

    /** Two bytes for each level; empty while all are the highest. */
    private final Buffer levels = new Buffer(0);

    private int count;

    PageLevels(int highest) {
        this.highest = highest;
    }

    void add(byte[] more, int entries, boolean allHighest) {
        if (highest > 0 && !(allHighest && levels.length() == 0)) {
            byte[] target = levels.reserve(Character.BYTES * (count + entries) - levels.length());
            for (int at = levels.length(); at < Character.BYTES * count; at += Character.BYTES) {
                LittleEndian.setChar(target, at, highest);
            }
            widen(more, entries, target, Character.BYTES * count);
            levels.setLength(Character.BYTES * (count + entries));
        }
        count += entries;
    }

    private static void widen(byte[] narrow, int entries, byte[] target, int start) {
        for (int i = 0; i < entries; i++) {
            LittleEndian.setChar(target, start + Character.BYTES * i, narrow[i] & 0xFF);
        }
    }

    /** Writes them after their length, if the column has such levels at all, and forgets them. */
    void drainTo(Buffer page) {
        if (highest > 0) {
            int start = page.length();
            LittleEndian.addInt(0, page);
            if (levels.length() == 0) {
                RunEncoder.writeRepetition(highest, count, RunEncoder.width(highest), page);
            } else {
                RunEncoder.write(levels, RunEncoder.width(highest), page);
            }
            LittleEndian.setInt(page.array(), start, page.length() - start - Integer.BYTES);
        }
        levels.setLength(0);
        count = 0;
    }
}
