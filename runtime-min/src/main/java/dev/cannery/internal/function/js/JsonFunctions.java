package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import org.jspecify.annotations.Nullable;

/** The functions of {@code JSON}, without revivers, replacers or indentation. */
@BuiltIn("JSON.*")
public final class JsonFunctions {
    private JsonFunctions() {}

    public static @Nullable Object parse(String text) {
        return JsonInput.read(text, false);
    }

    public static Object stringify(@Nullable Object value) {
        return JsonOutput.isLeftOut(value) ? Undefined.VALUE : JsonOutput.stringify(value);
    }
}
