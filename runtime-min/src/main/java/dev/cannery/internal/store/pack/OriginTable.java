package dev.cannery.internal.store.pack;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the files and topics that rows come from, for rows that are unpacked by the process that packed them. */
public final class OriginTable {
    /** Stands for a place that is spelled out in the row. */
    static final int UNNUMBERED = 0;

    private static final int LIMIT = 16_000;

    private final Map<String, Integer> numbers = new HashMap<>();
    private volatile String[] places = new String[8];

    synchronized int number(String place) {
        Integer known = numbers.get(place);
        if (known != null || numbers.size() == LIMIT) {
            return known == null ? UNNUMBERED : known;
        }
        int number = numbers.size() + 1;
        String[] grown = number < places.length ? places : Arrays.copyOf(places, number * 2);
        grown[number] = place;
        places = grown;
        numbers.put(place, number);
        return number;
    }

    String place(int number) {
        return places[number];
    }
}
