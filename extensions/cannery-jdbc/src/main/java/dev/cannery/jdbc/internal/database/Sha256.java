package dev.cannery.jdbc.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The digest by which rows, keys and databases are recognised. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest create() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** 32 hexadecimal digits of a text's digest. */
    public static String hex(String text) {
        return HexFormat.of().formatHex(create().digest(text.getBytes(UTF_8)), 0, 16);
    }
}
