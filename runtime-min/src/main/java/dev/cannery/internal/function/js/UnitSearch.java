package dev.cannery.internal.function.js;

import dev.cannery.internal.function.regex.Search;
import dev.cannery.internal.value.Unicode;
import java.util.Arrays;

/** A {@link Search} in a string, whose places are UTF-16 units. Each unit is a character of its own. For one thread. */
public final class UnitSearch {
    private static final int MOST_BYTES_PER_UNIT = 3;

    private final Search search = new Search();
    private byte[] bytes = {};
    /** The place of each unit among the bytes, and of their end. */
    private int[] places = {};

    private int units;

    UnitSearch begin(String text, JsRegex regex) {
        units = text.length();
        if (places.length <= units) {
            places = new int[units + units / 2 + 1];
            bytes = new byte[MOST_BYTES_PER_UNIT * places.length];
        }
        int at = 0;
        for (int i = 0; i < units; i++) {
            char unit = text.charAt(i);
            places[i] = at;
            at = Unicode.encode(Character.isSurrogate(unit) ? RegexTranslator.STAND_IN : unit, bytes, at);
        }
        places[units] = at;
        search.begin(regex.regex, bytes, 0, at);
        return this;
    }

    boolean find() {
        return search.find();
    }

    boolean findFrom(int unit) {
        return search.findFrom(places[unit]);
    }

    /** Where a group starts, or -1 if it took no part. */
    int start(int group) {
        return unit(search.start(group));
    }

    int end(int group) {
        return unit(search.end(group));
    }

    private int unit(int place) {
        return place < 0 || places[units] == units ? place : Arrays.binarySearch(places, 0, units + 1, place);
    }
}
