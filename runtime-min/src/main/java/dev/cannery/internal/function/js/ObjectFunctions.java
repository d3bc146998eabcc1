package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import org.jspecify.annotations.Nullable;

/** The functions of {@code Object}. */
@BuiltIn("Object.*")
public final class ObjectFunctions {
    private ObjectFunctions() {}

    static Object present(@Nullable Object value) {
        if (value == null || value == Undefined.VALUE) {
            throw Errors.type(value + " is not an Object");
        }
        return value;
    }

    public static Object keys(@Nullable Object owner) {
        return new JsArray(Members.keys(present(owner)));
    }

    public static Object values(@Nullable Object owner) {
        JsArray values = new JsArray();
        for (String key : Members.keys(present(owner))) {
            values.elements.add(Members.own(owner, key));
        }
        return values;
    }

    public static Object entries(@Nullable Object owner) {
        JsArray entries = new JsArray();
        for (String key : Members.keys(present(owner))) {
            entries.elements.add(Members.array(key, Members.own(owner, key)));
        }
        return entries;
    }

    public static boolean hasOwn(@Nullable Object owner, String key) {
        return Members.hasOwn(present(owner), key);
    }
}
