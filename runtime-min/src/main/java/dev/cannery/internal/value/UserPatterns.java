package dev.cannery.internal.value;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Compiles users' regexes within the limits of RE2 itself, which its Java port lacks: it would fill the heap or the stack. */
public final class UserPatterns {
    private static final int MOST_DEPTH = 200;
    private static final int MOST_COPIES = 1000;

    private UserPatterns() {}

    public static Pattern compile(String regex) {
        // For each open group, how often its most repeated part is written out.
        long[] copies = new long[MOST_DEPTH + 1];
        int depth = 0;
        long last = 1;
        for (int at = 0; at < regex.length(); at = endOfToken(regex, at)) {
            char first = regex.charAt(at);
            if (first == '(') {
                if (++depth > MOST_DEPTH) {
                    throw new PatternSyntaxException("an expression that nests over " + MOST_DEPTH + " deep", "(");
                }
                copies[depth] = 1;
            } else if (first == ')' && depth > 0) {
                last = copies[depth--];
            } else if (first == '{' && endOfToken(regex, at) > at + 1) {
                String counts = regex.substring(at, endOfToken(regex, at));
                last *= largest(counts);
                if (last > MOST_COPIES) {
                    throw new PatternSyntaxException("repeat counts that multiply to over " + MOST_COPIES, counts);
                }
            } else {
                last = 1;
            }
            copies[depth] = Math.max(copies[depth], last);
        }
        return Pattern.compile(regex);
    }

    /** The end of an escape, a quotation, a class, a pair of counts, or else of one character. */
    private static int endOfToken(String regex, int at) {
        if (regex.startsWith("\\Q", at)) {
            return after(regex, "\\E", at);
        } else if (regex.startsWith("\\x{", at)) {
            return after(regex, "}", at);
        } else if (regex.charAt(at) == '[') {
            int end = at + (regex.startsWith("[^", at) ? 2 : 1);
            for (int first = end; end < regex.length() && (end == first || regex.charAt(end) != ']'); ) {
                end = regex.startsWith("[:", end) ? after(regex, ":]", end) : end + (regex.charAt(end) == '\\' ? 2 : 1);
            }
            return end + 1;
        } else if (regex.charAt(at) == '{') {
            int end = at + 1;
            while (end < regex.length() && "0123456789,".indexOf(regex.charAt(end)) >= 0) {
                end++;
            }
            return regex.startsWith("}", end) ? end + 1 : at + 1;
        }
        return at + (regex.charAt(at) == '\\' ? 2 : 1);
    }

    private static int after(String regex, String close, int from) {
        int found = regex.indexOf(close, from + 2);
        return found < 0 ? from + 2 : found + close.length();
    }

    private static long largest(String counts) {
        long largest = 1;
        long count = 0;
        for (int i = 0; i < counts.length(); i++) {
            int digit = Character.digit(counts.charAt(i), 10);
            count = digit < 0 ? 0 : Math.min(count * 10 + digit, MOST_COPIES + 1);
            largest = Math.max(largest, count);
        }
        return largest;
    }
}
