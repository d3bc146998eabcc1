package dev.cannery.internal.value;

/** What is known of the mark before a number's fraction. The other of point and comma groups thousands. */
public enum DecimalMark {
    /** Declared as a point. */
    POINT,
    /** Declared as a comma. */
    COMMA,
    /** Not declared: a point, and {@code 1,234} is ambiguous as a fraction. */
    LIKELY_POINT,
    /** Not declared, in a file that semicolons separate: either, wherever only one reading is possible. */
    LIKELY_COMMA
}
