package dev.cannery.js.internal;

import dev.cannery.internal.function.js.CellStores;
import dev.cannery.internal.function.js.Errors;
import dev.cannery.internal.function.js.JsArray;
import dev.cannery.internal.function.js.JsDate;
import dev.cannery.internal.function.js.JsObject;
import dev.cannery.internal.function.js.Opaque;
import dev.cannery.internal.function.js.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Takes {@linkplain dev.cannery.internal.function.js values} into a context, and out of it. */
final class Bridge {
    /** Without the accessor, "__proto__" is a key like any other, as it must be for data. */
    private static final Source HELPERS = Source.create("js", """
            delete Object.prototype.__proto__;
            [BigInt, (...elements) => elements, (...entries) => {
              const object = {};
              for (let i = 0; i < entries.length; i += 2) object[entries[i]] = entries[i + 1];
              return object;
            }, Function.prototype.call.bind(Object.prototype.toString), date => date.getTime(), undefined, null]
            """);

    private final Value bigInt;
    private final Value array;
    private final Value object;
    private final Value tagOf;
    private final Value timeOf;
    private final Value undefined;
    private final Value nothing;

    Bridge(Context context) {
        Value helpers = context.eval(HELPERS);
        bigInt = helpers.getArrayElement(0);
        array = helpers.getArrayElement(1);
        object = helpers.getArrayElement(2);
        tagOf = helpers.getArrayElement(3);
        timeOf = helpers.getArrayElement(4);
        undefined = helpers.getArrayElement(5);
        nothing = helpers.getArrayElement(6);
    }

    /** Nothing of Java's enters: objects, arrays and null, which would not spread, become the engine's own. */
    Object in(@Nullable Object value) {
        if (value instanceof Double number) {
            boolean small = Double.compare(number.intValue(), number) == 0;
            return small ? (Object) number.intValue() : number;
        } else if (value instanceof BigInteger) {
            return bigInt.execute(value.toString());
        } else if (value instanceof JsArray given) {
            return array.execute(given.elements().stream().map(this::in).toArray());
        } else if (value instanceof JsObject given) {
            List<@Nullable Object> entries = new ArrayList<>();
            for (String key : given.keys()) {
                entries.add(key);
                entries.add(in(given.get(key)));
            }
            return object.execute(entries.toArray());
        }
        return value == null ? nothing : value;
    }

    @Nullable
    Object out(Value value, int depth) {
        if (value.isString()) {
            return value.asString();
        } else if (value.isNumber()) {
            boolean exact = value.fitsInDouble() && Math.abs(value.asDouble()) <= 0x1p53;
            return !exact && tagOf.execute(value).asString().equals("[object BigInt]")
                    ? value.asBigInteger()
                    : (Object) value.asDouble();
        } else if (value.isNull()) {
            return value.equals(undefined) ? Undefined.VALUE : null;
        } else if (value.isBoolean()) {
            return value.asBoolean();
        } else if (depth > CellStores.DEEPEST) {
            throw Errors.tooDeep();
        } else if (value.hasArrayElements()) {
            JsArray elements = new JsArray();
            for (long i = 0, size = value.getArraySize(); i < size; i++) {
                elements.elements().add(out(value.getArrayElement(i), depth + 1));
            }
            return elements;
        }
        String tag = tagOf.execute(value).asString();
        return switch (tag) {
            case "[object Object]" -> members(value, depth);
            case "[object Date]" -> new JsDate(timeOf.execute(value).asDouble());
            default -> new Opaque(tag.substring("[object ".length(), tag.length() - 1), "");
        };
    }

    private JsObject members(Value value, int depth) {
        JsObject members = new JsObject();
        for (String key : value.getMemberKeys()) {
            members.put(key, out(value.getMember(key), depth + 1));
        }
        return members;
    }
}
