package dev.cannery.internal.function.js;

import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.Unsteady;

/** Makes dates. Engines differ on text that is not ISO 8601, so only a column's date is read here. */
public final class Dates {
    private Dates() {}

    @Unsteady
    @BuiltIn("Date.now")
    public static double now() {
        return (double) System.currentTimeMillis();
    }

    public static Object at(double time) {
        return new JsDate(time);
    }

    @Total
    public static double time(TimestampCell timestamp) {
        return (double) timestamp.instant().toEpochMilli();
    }
}
