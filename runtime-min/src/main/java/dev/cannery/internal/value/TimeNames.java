package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.TextCell;

/** The English names of months and weekdays, in ASCII. The first three letters of each are its short name. */
public final class TimeNames {
    static final int SHORT = 3;
    static final byte[][] MONTHS =
            names("January February March April May June July August September October November December");
    static final byte[][] WEEKDAYS = names("Monday Tuesday Wednesday Thursday Friday Saturday Sunday");
    static final byte[][] HALF_DAYS = names("AM PM");

    private TimeNames() {}

    private static byte[][] names(String list) {
        String[] words = list.split(" ", -1);
        byte[][] names = new byte[words.length][];
        for (int i = 0; i < words.length; i++) {
            names[i] = words[i].getBytes(UTF_8);
        }
        return names;
    }

    public static void month(int epochDay, TextCell result) {
        byte[] name = MONTHS[Days.month(Days.date(epochDay)) - 1];
        result.view(name, 0, name.length);
    }

    public static void weekday(int epochDay, TextCell result) {
        byte[] name = WEEKDAYS[Days.ofWeek(epochDay) - 1];
        result.view(name, 0, name.length);
    }
}
