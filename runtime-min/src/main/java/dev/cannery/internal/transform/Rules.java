package dev.cannery.internal.transform;

import dev.cannery.api.data.BadRowException;
import java.util.List;

/** The verdict of the {@code validate} transform. */
public final class Rules {
    private Rules() {}

    /** Makes the row bad, naming the rules that it broke. */
    @SuppressWarnings("DoNotCallSuggester") // Generated code calls it, as a function.
    public static boolean refuse(List<String> broken) {
        throw new BadRowException(
                (broken.size() == 1 ? "it breaks the rule " : "it breaks the rules ") + String.join(", ", broken));
    }
}
