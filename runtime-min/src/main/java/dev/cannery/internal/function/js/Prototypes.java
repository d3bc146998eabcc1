package dev.cannery.internal.function.js;

import java.util.HashMap;
import java.util.Map;

/** What values inherit, since a key from the data, as in {@code names[record.word]}, may be "constructor". */
public final class Prototypes {
    private static final Map<String, Map<String, Opaque>> MEMBERS = new HashMap<>();

    static {
        define(
                "Object",
                "hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf"
                        + " __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__");
        define("Boolean", "toString valueOf");
        define("BigInt", "toLocaleString toString valueOf");
        define("Number", "toExponential toFixed toLocaleString toPrecision toString valueOf");
        define(Opaque.FUNCTION, "apply bind call toString");
        define(
                "String",
                "anchor at big blink bold charAt charCodeAt codePointAt concat endsWith fixed fontcolor fontsize"
                        + " includes indexOf isWellFormed italics lastIndexOf link localeCompare match matchAll normalize padEnd"
                        + " padStart repeat replace replaceAll search slice small split startsWith strike sub substr substring sup"
                        + " toLocaleLowerCase toLocaleUpperCase toLowerCase toString toUpperCase toWellFormed trim trimEnd trimLeft"
                        + " trimRight trimStart valueOf");
        define(
                "Array",
                "at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap"
                        + " forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some"
                        + " sort splice toLocaleString toReversed toSorted toSpliced toString unshift values with");
        StringBuilder date =
                new StringBuilder("getDay getUTCDay getTime setTime getYear setYear getTimezoneOffset toDateString"
                        + " toGMTString toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toString"
                        + " toTimeString toUTCString valueOf");
        for (String field : "Date FullYear Hours Milliseconds Minutes Month Seconds".split(" ")) {
            for (String verb : "get set getUTC setUTC".split(" ")) {
                date.append(' ').append(verb).append(field);
            }
        }
        define("Date", date.toString());
    }

    private Prototypes() {}

    private static void define(String owner, String names) {
        Map<String, Opaque> members = new HashMap<>(MEMBERS.getOrDefault("Object", Map.of()));
        members.put("constructor", new Opaque(Opaque.FUNCTION, owner));
        for (String name : names.split(" ")) {
            members.put(name, new Opaque(Opaque.FUNCTION, name));
        }
        MEMBERS.put(owner, members);
    }

    /** Whether the values of a class, such as "Array", inherit this name. */
    public static boolean has(String owner, String name) {
        return MEMBERS.getOrDefault(owner, Map.of()).containsKey(name);
    }

    static Object inherited(Object value, String name) {
        Opaque member = MEMBERS.getOrDefault(classOf(value), Map.of()).get(name);
        return member == null ? Undefined.VALUE : member;
    }

    static String classOf(Object value) {
        if (value instanceof Opaque opaque) {
            return opaque.kind;
        } else if (value instanceof JsObject) {
            return value instanceof JsArray ? "Array" : value instanceof JsDate ? "Date" : "Object";
        } else if (value instanceof Number) {
            return value instanceof Double ? "Number" : "BigInt";
        }
        return value instanceof String ? "String" : "Boolean";
    }
}
