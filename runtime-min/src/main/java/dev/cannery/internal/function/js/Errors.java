package dev.cannery.internal.function.js;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunException;
import org.jspecify.annotations.Nullable;

/** What a script throws, as bad rows. A message may hold data, so it is the bad row's value. */
public final class Errors {
    private Errors() {}

    /** The reason for a thrown error of this name, or for any other thrown value if the name is empty. */
    public static String reason(String name) {
        return name.isEmpty() ? "the script threw" : "the script threw " + name;
    }

    public static RunException timeout(String node, long milliseconds) {
        return new RunException("the script of '" + node + "' ran past its timeout of "
                + (milliseconds % 1000 == 0 ? milliseconds / 1000 + "s" : milliseconds + "ms") + " on one row");
    }

    static BadRowException type(String message) {
        return new BadRowException(reason("TypeError"), message);
    }

    static BadRowException range(String message) {
        return new BadRowException(reason("RangeError"), message);
    }

    static BadRowException unreadable(@Nullable Object owner, String key) {
        return type("Cannot read property '" + key + "' of " + owner);
    }

    static BadRowException noMethod(@Nullable Object receiver, String name) {
        return Undefined.isNullish(receiver) ? unreadable(receiver, name) : type(name + " is not a function");
    }

    public static BadRowException tooDeep() {
        return new BadRowException(
                "the script's result holds itself, or is nested more than " + CellStores.DEEPEST + " deep");
    }
}
