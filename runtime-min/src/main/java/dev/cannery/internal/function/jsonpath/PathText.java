package dev.cannery.internal.function.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.internal.value.NumberSpellings;
import java.util.HexFormat;

/** A place in a query's text, and the tokens that may stand there. */
final class PathText {
    private static final long MAX_INDEX = (1L << 53) - 1;

    private final String text;
    private int at;

    PathText(String text) {
        this.text = text;
    }

    int offset() {
        return at;
    }

    void moveTo(int offset) {
        at = offset;
    }

    boolean atEnd() {
        return at == text.length();
    }

    char peek() {
        return atEnd() ? 0 : text.charAt(at);
    }

    boolean take(String token) {
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    /** Takes a token and the spaces around it, or nothing. */
    boolean takeSpaced(String token) {
        int before = at;
        spaces();
        if (!take(token)) {
            at = before;
            return false;
        }
        spaces();
        return true;
    }

    void expect(String token) {
        if (!take(token)) {
            throw fault("expected '" + token + "'");
        }
    }

    void spaces() {
        while (" \t\n\r".indexOf(peek()) >= 0) {
            at++;
        }
    }

    boolean atNumber() {
        return peek() == '-' || isDigit();
    }

    boolean atString() {
        return peek() == '\'' || peek() == '"';
    }

    /** A name as it may follow a dot, or the empty string. */
    String name() {
        int start = at;
        while (peek() >= 0x80 || peek() == '_' || Character.isLetter(peek()) || (at > start && isDigit())) {
            at++;
        }
        return text.substring(start, at);
    }

    long integer() {
        int start = at;
        String digits = wholePart();
        if (digits.equals("-0") || digits.length() > 17 || Math.abs(Long.parseLong(digits)) > MAX_INDEX) {
            throw new JsonPath.SyntaxException(digits + " cannot be an index", start);
        }
        return Long.parseLong(digits);
    }

    /** A number's text, which is also JSON. */
    String number() {
        int start = at;
        wholePart();
        if (take(".")) {
            digits();
        }
        if (take("e") || take("E")) {
            at += peek() == '+' || peek() == '-' ? 1 : 0;
            digits();
        }
        if (at - start > NumberSpellings.MAX_LENGTH) {
            throw new JsonPath.SyntaxException("a number may have at most 1,000 characters", start);
        }
        return text.substring(start, at);
    }

    private String wholePart() {
        int start = at;
        take("-");
        if (!take("0")) {
            digits();
        } else if (isDigit()) {
            throw new JsonPath.SyntaxException("a number cannot have a leading zero", start);
        }
        return text.substring(start, at);
    }

    private void digits() {
        if (!isDigit()) {
            throw fault("expected a digit");
        }
        while (isDigit()) {
            at++;
        }
    }

    private boolean isDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    /** The text of a string in either kind of quotes. */
    String string() {
        int start = at;
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (peek() != quote) {
            if (peek() < ' ') {
                throw atEnd()
                        ? new JsonPath.SyntaxException("this string is not closed", start)
                        : fault("a control character must be escaped");
            }
            value.append(take("\\") ? escape(quote) : text.charAt(at++));
        }
        at++;
        if (!UTF_8.newEncoder().canEncode(value)) {
            throw new JsonPath.SyntaxException("this string has half of a surrogate pair", start);
        }
        return value.toString();
    }

    private char escape(char quote) {
        if (take("u")) {
            for (int i = 0; i < 4; i++, at++) {
                if (!HexFormat.isHexDigit(peek())) {
                    throw fault("expected four hexadecimal digits");
                }
            }
            return (char) HexFormat.fromHexDigits(text, at - 4, at);
        }
        int known = ("bfnrt/\\" + quote).indexOf(peek());
        if (known < 0) {
            throw fault("unknown escape");
        }
        at++;
        return ("\b\f\n\r\t/\\" + quote).charAt(known);
    }

    JsonPath.SyntaxException fault(String message) {
        return new JsonPath.SyntaxException(message, at);
    }
}
