package dev.cannery.internal.function.js;

import dev.cannery.api.data.BadRowException;
import java.util.BitSet;

/**
 * Rewrites for RE2 those of JavaScript's regexes on which the two agree. Each character and class is spelt out as
 * ranges of UTF-16 units. RE2 would join a surrogate pair, so it is given {@link #STAND_IN} for each half.
 */
final class RegexTranslator {
    static final char STAND_IN = 0xFFFF;
    private static final int UNITS = 0x10000;

    private final String source;
    private final String flags;
    private final StringBuilder out = new StringBuilder();
    private int at;
    private int captures;

    private RegexTranslator(String source, String flags) {
        this.source = source;
        this.flags = flags;
    }

    /** Fails with a reason that names what stands in the way. */
    static String translate(String source, String flags) {
        RegexTranslator translator = new RegexTranslator(source, flags);
        require(flags.replace("g", "").replace("i", "").replace("s", "").isEmpty(), "the flags '" + flags + "'");
        translator.alternatives();
        require(translator.at == source.length(), "a stray ')'");
        return translator.out.toString();
    }

    private static void require(boolean condition, String obstacle) {
        if (!condition) {
            throw new BadRowException(obstacle);
        }
    }

    private boolean take(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private char next() {
        require(at < source.length(), "an open end");
        return source.charAt(at++);
    }

    /** This and the next two say whether what they read can match the empty string. */
    private boolean alternatives() {
        boolean empty = true;
        while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            empty &= term();
        }
        if (take("|")) {
            out.append('|');
            empty |= alternatives();
        }
        return empty;
    }

    /** JavaScript has rules of its own for a repetition that matches nothing, and for the groups of earlier turns. */
    private boolean term() {
        int before = captures;
        boolean empty = atom();
        if (at == source.length() || "*+?{".indexOf(source.charAt(at)) < 0) {
            return empty;
        }
        int start = at;
        if (next() == '{') {
            at = Numerals.digitsEnd(source, at, 10);
            require(at > start + 1 && (source.charAt(start + 1) != '0' || at == start + 2), "a stray '{'");
            at = take(",") ? Numerals.digitsEnd(source, at, 10) : at;
            require(take("}") && !source.substring(start, at).contains(",0"), "a stray '{'");
        }
        String quantifier = source.substring(start, at);
        require(
                !empty && (captures == before || quantifier.equals("?")),
                "a repeated group that captures or may be empty");
        out.append(quantifier).append(take("?") ? "?" : "");
        return quantifier.equals("*") || quantifier.equals("?") || quantifier.startsWith("{0");
    }

    private boolean atom() {
        if (take("^") || take("$") || take("\\b") || take("\\B")) {
            char anchor = source.charAt(at - 1);
            out.append('\\').append(anchor == '^' ? 'A' : anchor == '$' ? 'z' : anchor);
            return true;
        } else if (take("(")) {
            boolean captured = !take("?:");
            require(!take("?"), "a lookaround or a named group");
            captures += captured ? 1 : 0;
            out.append(captured ? "(" : "(?:");
            boolean empty = alternatives();
            require(take(")"), "an open group");
            out.append(')');
            return empty;
        }
        require("*+?{".indexOf(source.charAt(at)) < 0, "nothing to repeat");
        write(
                take("[")
                        ? range()
                        : take(".") ? not(units(flags.contains("s") ? "" : "\n\n\r\r\u2028\u2029")) : fold(single()));
        return false;
    }

    private BitSet range() {
        boolean negated = take("^");
        BitSet all = new BitSet();
        while (!take("]")) {
            BitSet first = single();
            if (!source.startsWith("-]", at) && take("-")) {
                BitSet last = single();
                boolean span = first.cardinality() == 1 && last.cardinality() == 1;
                require(!span || first.length() <= last.length(), "a range out of order");
                first.set(span ? first.length() - 1 : '-', span ? last.length() : '-' + 1);
                all.or(last);
            }
            all.or(first);
        }
        return negated ? not(fold(all)) : fold(all);
    }

    private BitSet single() {
        char unit = next();
        if (unit == '\\') {
            unit = next();
            BitSet known =
                    switch (unit) {
                        case 'd', 'D' -> units("09");
                        case 'w', 'W' -> units("09AZ__az");
                        case 's', 'S' ->
                            units(
                                    "\t\r  \u00a0\u00a0\u1680\u1680\u2000\u200a\u2028\u2029\u202f\u202f\u205f\u205f\u3000\u3000\ufeff\ufeff");
                        default -> null;
                    };
            if (known != null) {
                return unit < 'a' ? not(known) : known;
            }
            int control = "tnvfr".indexOf(unit);
            require(control >= 0 || !Character.isLetterOrDigit(unit), "'\\" + unit + "'");
            unit = control >= 0 ? (char) ('\t' + control) : unit;
        }
        return units(new String(new char[] {unit, unit}));
    }

    /** The units within pairs of bounds. */
    private static BitSet units(String bounds) {
        BitSet units = new BitSet();
        for (int i = 0; i < bounds.length(); i += 2) {
            units.set(bounds.charAt(i), bounds.charAt(i + 1) + 1);
        }
        return units;
    }

    private static BitSet not(BitSet units) {
        units.flip(0, UNITS);
        return units;
    }

    /** Without the flag "u", no other letter is a case of an ASCII one. */
    private BitSet fold(BitSet units) {
        if (flags.contains("i")) {
            BitSet others = units.get(128, UNITS);
            int spaces = (int) others.stream()
                    .filter(unit -> Character.isSpaceChar(unit + 128) || unit + 128 == 0xFEFF)
                    .count();
            require(
                    others.cardinality() == spaces || others.cardinality() == UNITS - 128,
                    "letters beyond ASCII under the flag 'i'");
            for (char letter = 'a'; letter <= 'z'; letter++) {
                if (units.get(letter) || units.get(Character.toUpperCase(letter))) {
                    units.set(letter);
                    units.set(Character.toUpperCase(letter));
                }
            }
        }
        return units;
    }

    private void write(BitSet units) {
        int halves =
                units.get(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1).cardinality();
        require(
                !units.isEmpty() && halves == (units.get(STAND_IN) ? 0x800 : 0),
                "an empty class, or half of a surrogate pair");
        out.append('[');
        for (int from = units.nextSetBit(0); from >= 0; from = units.nextSetBit(units.nextClearBit(from))) {
            out.append("\\x{")
                    .append(Integer.toHexString(from))
                    .append("}-\\x{")
                    .append(Integer.toHexString(units.nextClearBit(from) - 1))
                    .append('}');
        }
        out.append(']');
    }
}
