package dev.cannery.codegen.internal.check.js.infer;

/** What a value may be, beyond the constants, copies, objects and functions that a {@link AbstractValue} lists. */
enum ValueKind {
    /** Of a property: not there. */
    ABSENT,
    UNDEFINED,
    NULL,
    BOOLEAN,
    NUMBER,
    BIGINT,
    STRING,
    DATE,
    REGEX,
    /** Any JSON value. */
    DATA,
    /** Anything, and so perhaps code that is not followed. */
    UNKNOWN,
    /** Not a value but a mark: code that is not followed may have replaced this one. */
    DOUBT,
    /** Not a value but a mark: this text is a sum with a number, and so is a number itself if its text was null. */
    NULL_SUM,
    /** Not a value but a mark: it comes of a clock or of chance. */
    UNSTEADY
}
