package dev.cannery.internal.value;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;

/**
 * The one way from scalars to Jackson, which parses doubles faster than JDK 17 and, unlike it, prints their shortest
 * digits. A jar that has no float or double value needs neither this class nor what it names.
 */
public final class FloatingPoint {
    private FloatingPoint() {}

    /** The nearest double or, if {@code single}, the nearest float. */
    static double parse(String number, boolean single) {
        return single ? NumberInput.parseFloat(number, true) : NumberInput.parseDouble(number, true);
    }

    /** The fewest digits, but at least two, that read back as this double or, if {@code single}, this float. */
    static String print(double value, boolean single) {
        return single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
    }
}
