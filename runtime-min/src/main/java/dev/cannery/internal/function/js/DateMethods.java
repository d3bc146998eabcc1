package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** The methods of dates. The zone is UTC, so {@code getUTCHours} is {@code getHours}. */
@BuiltIn(".*")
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

    @BuiltIn({".getFullYear", ".getUTCFullYear"})
    public static double getFullYear(@Nullable Object self) {
        return field(self, "getFullYear", ChronoField.YEAR);
    }

    @BuiltIn({".getMonth", ".getUTCMonth"})
    public static double getMonth(@Nullable Object self) {
        return field(self, "getMonth", ChronoField.MONTH_OF_YEAR) - 1;
    }

    @BuiltIn({".getDate", ".getUTCDate"})
    public static double getDate(@Nullable Object self) {
        return field(self, "getDate", ChronoField.DAY_OF_MONTH);
    }

    @BuiltIn({".getDay", ".getUTCDay"})
    public static double getDay(@Nullable Object self) {
        return field(self, "getDay", ChronoField.DAY_OF_WEEK) % 7;
    }

    @BuiltIn({".getHours", ".getUTCHours"})
    public static double getHours(@Nullable Object self) {
        return field(self, "getHours", ChronoField.HOUR_OF_DAY);
    }

    @BuiltIn({".getMinutes", ".getUTCMinutes"})
    public static double getMinutes(@Nullable Object self) {
        return field(self, "getMinutes", ChronoField.MINUTE_OF_HOUR);
    }

    @BuiltIn({".getSeconds", ".getUTCSeconds"})
    public static double getSeconds(@Nullable Object self) {
        return field(self, "getSeconds", ChronoField.SECOND_OF_MINUTE);
    }

    @BuiltIn({".getMilliseconds", ".getUTCMilliseconds"})
    public static double getMilliseconds(@Nullable Object self) {
        return field(self, "getMilliseconds", ChronoField.MILLI_OF_SECOND);
    }
}
