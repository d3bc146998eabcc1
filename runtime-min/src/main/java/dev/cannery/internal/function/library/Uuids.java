package dev.cannery.internal.function.library;

import dev.cannery.api.data.TextCell;
import java.security.SecureRandom;

/** Makes UUIDs of version 4, for one thread. It draws for many at once, since all threads share the system's generator. */
public final class Uuids {
    private static final int BYTES = 16;
    private static final int TEXT_LENGTH = 36;
    /** The bytes in each part of the text. */
    private static final int[] PARTS = {4, 2, 2, 2, 6};

    private final SecureRandom random = new SecureRandom();
    private final byte[] drawn = new byte[256 * BYTES];
    private int used = drawn.length;

    void next(TextCell result) {
        if (used == drawn.length) {
            random.nextBytes(drawn);
            used = 0;
        }
        drawn[used + 6] = (byte) ((drawn[used + 6] & 0x0F) | 0x40); // The version.
        drawn[used + 8] = (byte) ((drawn[used + 8] & 0x3F) | 0x80); // The variant.
        byte[] text = result.buffer(TEXT_LENGTH + 1);
        int at = 0;
        for (int part : PARTS) {
            at = Hex.write(drawn, used, part, text, at);
            text[at++] = '-';
            used += part;
        }
        result.view(text, 0, TEXT_LENGTH);
    }
}
