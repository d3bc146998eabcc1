package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cannery.api.data.BadRowException;

/** Rewords Jackson's messages, which quote the input and its own settings, as a reason that holds no data. */
final class SyntaxFaults {
    private static final int CONTEXT_BYTES = 20;

    private SyntaxFaults() {}

    /** The bad row's value is the text around the fault. */
    static BadRowException explain(JsonProcessingException fault, byte[] bytes, int from, int to) {
        int offset = fault.getLocation() == null ? 0 : (int) fault.getLocation().getByteOffset();
        int at = Math.min(from + Math.max(offset, 0), to);
        int start = characterStart(bytes, Math.max(from, at - CONTEXT_BYTES), to);
        int end = characterStart(bytes, Math.min(to, at + CONTEXT_BYTES), to);
        return new BadRowException(
                "invalid JSON near byte " + (at - from + 1) + cause(fault.getOriginalMessage()),
                new String(bytes, start, end - start, UTF_8));
    }

    private static int characterStart(byte[] bytes, int at, int to) {
        while (at < to && (bytes[at] & 0xC0) == 0x80) {
            at++;
        }
        return at;
    }

    private static String cause(String message) {
        if (message.startsWith("Unexpected end-of-input")) {
            return ": it ends too soon";
        } else if (message.startsWith("Non-standard token")) {
            return ": NaN and Infinity must be in quotes";
        } else if (message.startsWith("Unrecognized token")) {
            return ": a word must be in quotes";
        } else if (message.startsWith("Illegal unquoted character")) {
            return ": a control character in a string must be escaped";
        } else if (message.startsWith("Unrecognized character escape")) {
            return ": unknown escape";
        } else if (message.startsWith("Invalid numeric value") || message.contains("in numeric value")) {
            return ": malformed number";
        } else if (message.contains("comment")) {
            return ": JSON has no comments";
        }
        int expectation = message.indexOf("): was expecting");
        return expectation < 0 ? "" : message.substring(expectation + 1);
    }
}
