package dev.cannery.internal.function.js;

import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** The methods of dates. The zone is UTC, so {@code getUTCHours} is {@code getHours}. */
public final class DateMethods {
    private DateMethods() {}

    private static JsDate date(@Nullable Object self, String method) {
        if (self instanceof JsDate date) {
            return date;
        }
        throw Errors.noMethod(self, method);
    }

    private static double field(@Nullable Object self, String method, ChronoField field) {
        JsDate date = date(self, method);
        return date.isValid() ? date.fields().get(field) : Double.NaN;
    }

    public static String toISOString(@Nullable Object self) {
        return date(self, "toISOString").iso();
    }

    public static double getTime(@Nullable Object self) {
        return date(self, "getTime").time;
    }

    public static double getFullYear(@Nullable Object self) {
        return field(self, "getFullYear", ChronoField.YEAR);
    }

    public static double getMonth(@Nullable Object self) {
        return field(self, "getMonth", ChronoField.MONTH_OF_YEAR) - 1;
    }

    public static double getDate(@Nullable Object self) {
        return field(self, "getDate", ChronoField.DAY_OF_MONTH);
    }

    public static double getDay(@Nullable Object self) {
        return field(self, "getDay", ChronoField.DAY_OF_WEEK) % 7;
    }

    public static double getHours(@Nullable Object self) {
        return field(self, "getHours", ChronoField.HOUR_OF_DAY);
    }

    public static double getMinutes(@Nullable Object self) {
        return field(self, "getMinutes", ChronoField.MINUTE_OF_HOUR);
    }

    public static double getSeconds(@Nullable Object self) {
        return field(self, "getSeconds", ChronoField.SECOND_OF_MINUTE);
    }

    public static double getMilliseconds(@Nullable Object self) {
        return field(self, "getMilliseconds", ChronoField.MILLI_OF_SECOND);
    }
}
