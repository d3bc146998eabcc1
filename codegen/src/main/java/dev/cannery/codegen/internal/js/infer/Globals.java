package dev.cannery.codegen.internal.js.infer;

import dev.cannery.codegen.internal.js.syntax.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The names that JavaScript defines, and the results of those built-ins that only look at their arguments. */
final class Globals {
    private static final Set<String> NAMES =
            words("AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array"
                    + " Boolean DataView Date Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function"
                    + " Infinity Int16Array Int32Array Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy RangeError"
                    + " ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError Uint16Array"
                    + " Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet arguments console decodeURI"
                    + " decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt"
                    + " undefined unescape");

    private static final Map<String, Shape> FUNCTIONS = table(Map.of(
            Shape.STRING,
            "String Date String.fromCharCode String.fromCodePoint JSON.stringify decodeURI decodeURIComponent"
                    + " encodeURI encodeURIComponent escape unescape",
            Shape.NUMBER,
            "Number parseFloat parseInt Number.parseFloat Number.parseInt Date.now Date.parse Date.UTC",
            Shape.BOOLEAN,
            "Boolean isFinite isNaN Number.isFinite Number.isInteger Number.isNaN Number.isSafeInteger"
                    + " Array.isArray Object.hasOwn Object.is",
            Shape.of(Sort.BIGINT),
            "BigInt BigInt.asIntN BigInt.asUintN",
            Shape.of(Sort.REGEX),
            "RegExp",
            Shape.of(Sort.DATA),
            "JSON.parse",
            Shape.UNDEFINED,
            "console.log console.info console.warn console.error console.debug"));

    private static final Map<String, Shape> METHODS = table(Map.of(
            Shape.STRING,
                    "charAt format join normalize padEnd padStart repeat replace replaceAll substr substring"
                            + " toDateString toExponential toFixed toISOString toLocaleDateString toLocaleLowerCase toLocaleString"
                            + " toLocaleTimeString toLocaleUpperCase toLowerCase toPrecision toString toTimeString toUTCString"
                            + " toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart",
            Shape.NUMBER,
                    "charCodeAt codePointAt indexOf lastIndexOf localeCompare search getTime getTimezoneOffset getDay getUTCDay"
                            + " getDate getFullYear getHours getMilliseconds getMinutes getMonth getSeconds getUTCDate getUTCFullYear"
                            + " getUTCHours getUTCMilliseconds getUTCMinutes getUTCMonth getUTCSeconds",
            Shape.BOOLEAN, "endsWith has hasOwnProperty includes isWellFormed startsWith test"));

    private Globals() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    private static Map<String, Shape> table(Map<Shape, String> names) {
        Map<String, Shape> table = new HashMap<>();
        names.forEach((shape, text) -> words(text).forEach(name -> table.put(name, shape)));
        return table;
    }

    static boolean exists(String name) {
        return NAMES.contains(name);
    }

    static Shape value(String name) {
        return name.equals("undefined")
                ? Shape.UNDEFINED
                : name.equals("NaN") || name.equals("Infinity") ? Shape.NUMBER : Shape.UNKNOWN;
    }

    /** The result of a function with a name such as "JSON.parse". */
    static Optional<Shape> function(String name) {
        return name.startsWith("Math.") ? Optional.of(Shape.NUMBER) : Optional.ofNullable(FUNCTIONS.get(name));
    }

    static Optional<Shape> method(String name) {
        return Optional.ofNullable(METHODS.get(name));
    }

    /** Whether it reads the clock, draws a random number, or may remember earlier rows. */
    static boolean isUnsteady(Node node) {
        return switch (node.form()) {
            case NAME -> node.isName("globalThis") || node.isName("Function");
            case NEW -> node.part(0).isName("Date") && node.rest().isEmpty();
            case CALL -> node.part(0).isName("Date");
            case MEMBER ->
                (node.part(0).isName("Date") && node.key().orElse("now").equals("now"))
                        || (node.part(0).isName("Math")
                                && node.key().orElse("random").equals("random"));
            default -> false;
        };
    }
}
