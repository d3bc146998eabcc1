package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;

/** Writes doubles and floats as JavaScript does: the shortest digits that read back the same. */
final class Doubles {
    private static final int[] LIKELY_SCALES = {2, 6, 10};

    private Doubles() {}

    /** If {@code single}, the digits need only read back as the same {@code float}. */
    static void write(double value, boolean single, Buffer out) {
        if (!Double.isFinite(value)) {
            out.append(Double.toString(value));
        } else if (!writeShort(value, single, out)) {
            layOut(ShortestDecimal.digits(value, single), ShortestDecimal.scale(value, single), out);
        }
    }

    /** No two decimals of 15 digits (a float's 6) read as one value, so any that reads back is the shortest. */
    private static boolean writeShort(double value, boolean single, Buffer out) {
        double limit = single ? 1e6 : 1e15;
        double size = Math.abs(value);
        if (size < limit && value == Math.rint(value)) {
            Digits.write((long) value, out);
            return true;
        }
        for (int scale : LIKELY_SCALES) {
            double power = (double) Digits.POWERS[scale];
            double scaled = Math.rint(value * power);
            if (size < 1e-6 || Math.abs(scaled) >= limit) {
                return false;
            }
            if (single ? (float) scaled / (float) power == (float) value : scaled / power == value) {
                long digits = (long) scaled;
                int places = scale;
                for (; digits % 10 == 0; digits /= 10) {
                    places--;
                }
                Digits.write(digits, places, out);
                return true;
            }
        }
        return false;
    }

    private static void layOut(long padded, int paddedScale, Buffer out) {
        long digits = padded;
        int scale = paddedScale;
        for (; digits % 10 == 0; digits /= 10) {
            scale--;
        }
        int following = 17;
        while (Math.abs(digits) < Digits.POWERS[following]) {
            following--;
        }
        int exponent = following - scale;
        if (exponent >= -6 && exponent < 21) {
            Unscaled.write(digits, Math.max(scale, 0), out);
            for (int i = scale; i < 0; i++) {
                out.append('0');
            }
        } else {
            Unscaled.write(digits, following, out);
            out.append('e');
            out.append(exponent < 0 ? '-' : '+');
            Digits.write(Math.abs(exponent), out);
        }
    }
}
