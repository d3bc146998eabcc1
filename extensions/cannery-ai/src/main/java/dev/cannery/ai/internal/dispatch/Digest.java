package dev.cannery.ai.internal.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The SHA-256 of a text, which stands for it in memory and on disk. */
record Digest(long first, long second, long third, long fourth) {
    static final int BYTES = 4 * Long.BYTES;

    static Digest of(String text) {
        try {
            return read(ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8))));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    static Digest read(ByteBuffer in) {
        return new Digest(in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }

    ByteBuffer write(ByteBuffer out) {
        return out.putLong(first).putLong(second).putLong(third).putLong(fourth);
    }

    String abbreviation() {
        return HexFormat.of().toHexDigits(first);
    }
}
