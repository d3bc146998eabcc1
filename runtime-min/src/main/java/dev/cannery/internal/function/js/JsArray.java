package dev.cannery.internal.function.js;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array. It has no holes: a script that could make one runs on the engine. */
public final class JsArray extends JsObject {
    final List<@Nullable Object> elements;

    /** Whether it is being joined, in which case it counts as empty within itself. */
    boolean joining;

    public JsArray() {
        elements = new ArrayList<>();
    }

    JsArray(Collection<? extends @Nullable Object> first) {
        elements = new ArrayList<>(first);
    }

    public List<@Nullable Object> elements() {
        return elements;
    }

    @Nullable
    Object at(double index) {
        return index >= 0 && index < elements.size() ? elements.get((int) index) : Undefined.VALUE;
    }
}
