package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.value.Words;
import java.util.Arrays;

/** Fixed text that is written often. When it is short, storing two words is quicker than copying an array. */
final class EncodedText {
    private static final int SHORT = 2 * Long.BYTES;

    private final byte[] bytes;
    private final int length;
    private final long first;
    private final long second;

    EncodedText(String text) {
        bytes = text.getBytes(UTF_8);
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, SHORT);
        first = Words.at(padded, 0);
        second = Words.at(padded, Long.BYTES);
    }

    void write(Buffer out) {
        if (length > SHORT) {
            out.append(bytes);
            return;
        }
        byte[] target = out.reserve(SHORT);
        int at = out.length();
        Words.set(target, at, first);
        Words.set(target, at + Long.BYTES, second);
        out.setLength(at + length);
    }
}
