package dev.cannery.internal.function.js;

/** An object that no column can hold. In a compiled script it is a built-in function, reached by a key from the data. */
public final class Opaque extends JsObject {
    public static final String FUNCTION = "Function";

    /** The name of its class. */
    final String kind;

    final String name;

    public Opaque(String kind, String name) {
        this.kind = kind;
        this.name = name;
    }

    @Override
    public String toString() {
        return "function " + name + "() { [native code] }";
    }
}
