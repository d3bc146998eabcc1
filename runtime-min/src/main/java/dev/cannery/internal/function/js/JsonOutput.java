package dev.cannery.internal.function.js;

import dev.cannery.api.data.Type;
import dev.cannery.internal.value.json.JsonValues;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What JSON makes of a script's values. The three differ in what becomes of a value that JSON has no form for. */
enum JsonOutput implements JsonValues.Form {
    /** As {@code JSON.stringify} has it. */
    SCRIPT,
    /** It is a bad row, but a BigInt is written. */
    COLUMN,
    /** It is written as JavaScript prints it. */
    KEY;

    static String stringify(@Nullable Object value) {
        return JsonValues.format(value, SCRIPT);
    }

    static String forColumn(@Nullable Object value) {
        return JsonValues.format(value, COLUMN);
    }

    /** Text that is equal for values that look alike. */
    static String key(@Nullable Object value) {
        return JsonValues.format(value, KEY);
    }

    static boolean isLeftOut(@Nullable Object value) {
        return value == Undefined.VALUE || value instanceof Opaque;
    }

    @Override
    public @Nullable Object of(@Nullable Object value, int depth) {
        if (depth > CellStores.DEEPEST) {
            throw this == SCRIPT ? Errors.type("Converting circular structure to JSON") : Errors.tooDeep();
        } else if (value instanceof String) {
            return value;
        } else if (value instanceof Originals.Exact exact) {
            return CharBuffer.wrap(exact.json());
        } else if (value instanceof JsDate date && date.isValid()) {
            return date.iso();
        } else if (value instanceof JsDate
                || value instanceof Opaque
                || (value instanceof Double number && !Double.isFinite(number))) {
            if (this == COLUMN) {
                throw CellStores.doesNotFit(value, Type.JSON);
            }
            return this == KEY ? value : null;
        } else if (value instanceof JsArray array) {
            return array.elements;
        } else if (value instanceof JsObject object) {
            return members(object);
        } else if (value instanceof BigInteger && this == SCRIPT) {
            throw Errors.type("Do not know how to serialize a BigInt");
        }
        return Undefined.isNullish(value) ? null : CharBuffer.wrap(Coercions.text(value));
    }

    private Map<String, @Nullable Object> members(JsObject object) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key : object.keys()) {
            Object value = object.get(key);
            if (this == SCRIPT ? !isLeftOut(value) : value != Undefined.VALUE) {
                members.put(key, value);
            }
        }
        return members;
    }
}
