package dev.cannery.internal.function.js;

import dev.cannery.api.data.Type;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes a script's values as JSON text. */
final class JsonOutput {
    /** What happens to a value that JSON has no form for. */
    private enum Mode {
        /** As {@code JSON.stringify} has it. */
        SCRIPT,
        /** It is a bad row, but a BigInt is written. */
        COLUMN,
        /** It is written as JavaScript prints it. */
        KEY
    }

    private final StringBuilder out = new StringBuilder();
    private final Mode mode;

    private JsonOutput(Mode mode) {
        this.mode = mode;
    }

    static String stringify(@Nullable Object value) {
        return new JsonOutput(Mode.SCRIPT).write(value, 0).toString();
    }

    static String forColumn(@Nullable Object value) {
        return new JsonOutput(Mode.COLUMN).write(value, 0).toString();
    }

    /** Text that is equal for values that look alike. */
    static String key(@Nullable Object value) {
        return new JsonOutput(Mode.KEY).write(value, 0).toString();
    }

    static boolean isLeftOut(@Nullable Object value) {
        return value == Undefined.VALUE || value instanceof Opaque;
    }

    private StringBuilder write(@Nullable Object value, int depth) {
        if (depth > CellStores.DEEPEST) {
            throw mode == Mode.SCRIPT ? Errors.type("Converting circular structure to JSON") : Errors.tooDeep();
        } else if (value instanceof String text) {
            return quote(text);
        } else if (value instanceof Originals.Exact exact) {
            return out.append(exact.json());
        } else if (value instanceof JsDate date && date.isValid()) {
            return quote(date.iso());
        } else if (value instanceof JsDate
                || value instanceof Opaque
                || (value instanceof Double number && !Double.isFinite(number))) {
            if (mode == Mode.COLUMN) {
                throw CellStores.doesNotFit(value, Type.JSON);
            }
            return out.append(mode == Mode.KEY ? value.toString() : "null");
        } else if (value instanceof JsArray array) {
            return array(array, depth);
        } else if (value instanceof JsObject object) {
            return object(object, depth);
        } else if (value instanceof BigInteger && mode == Mode.SCRIPT) {
            throw Errors.type("Do not know how to serialize a BigInt");
        }
        return out.append(Undefined.isNullish(value) ? "null" : Coercions.text(value));
    }

    private StringBuilder array(JsArray array, int depth) {
        out.append('[');
        for (int i = 0; i < array.elements.size(); i++) {
            out.append(i == 0 ? "" : ",");
            write(array.elements.get(i), depth + 1);
        }
        return out.append(']');
    }

    private StringBuilder object(JsObject object, int depth) {
        int start = out.append('{').length();
        for (String key : object.keys()) {
            Object value = object.get(key);
            if (mode == Mode.SCRIPT ? !isLeftOut(value) : value != Undefined.VALUE) {
                out.append(out.length() == start ? "" : ",");
                quote(key).append(':');
                write(value, depth + 1);
            }
        }
        return out.append('}');
    }

    private StringBuilder quote(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            int escape = "\"\\\b\f\n\r\t".indexOf(point);
            if (escape >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(escape));
            } else if (point < ' ' || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                out.appendCodePoint(point);
            }
        }
        return out.append('"');
    }
}
