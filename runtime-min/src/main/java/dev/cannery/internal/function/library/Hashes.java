package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Digests of bytes, and of text as UTF-8. */
@Doc("Hashes")
public final class Hashes {
    private static final String HMAC = "HmacSHA256";
    private static final ThreadLocal<MessageDigest> MD5 = perThread(() -> MessageDigest.getInstance("MD5"));
    private static final ThreadLocal<MessageDigest> SHA256 = perThread(() -> MessageDigest.getInstance("SHA-256"));
    private static final ThreadLocal<Mac> MAC = perThread(() -> Mac.getInstance(HMAC));

    private interface Algorithm<T> {
        T make() throws NoSuchAlgorithmException;
    }

    private Hashes() {}

    private static <T> ThreadLocal<T> perThread(Algorithm<T> algorithm) {
        return ThreadLocal.withInitial(() -> {
            try {
                return algorithm.make();
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    @NamedFunction(name = "md5", doc = "The MD5 of bytes or of a text's UTF-8, in hex.")
    @Examples("MD5('abc') => '900150983cd24fb0d6963f7d28e17f72'")
    public static void md5(TextCell value, TextCell result) {
        digest(MD5.get(), value, result);
    }

    public static void md5(BytesCell value, TextCell result) {
        digest(MD5.get(), value, result);
    }

    @NamedFunction(name = "sha256", doc = "The SHA-256 of bytes or of a text's UTF-8, in hex.")
    @Examples("SHA256('abc') => 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'")
    public static void sha256(TextCell value, TextCell result) {
        digest(SHA256.get(), value, result);
    }

    public static void sha256(BytesCell value, TextCell result) {
        digest(SHA256.get(), value, result);
    }

    @NamedFunction(
            name = "hmac_sha256",
            doc =
                    "The HMAC-SHA-256 of a value under a key, in hex: a pseudonym that cannot be guessed without the key. Give the key as a secret param.")
    @Examples(
            "HMAC_SHA256('what do ya want for nothing?', 'Jefe') => '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843'")
    public static void hmacSha256(TextCell value, TextCell key, TextCell result) {
        sign(value, key, result);
    }

    public static void hmacSha256(BytesCell value, TextCell key, TextCell result) {
        sign(value, key, result);
    }

    public static void hmacSha256(TextCell value, BytesCell key, TextCell result) {
        sign(value, key, result);
    }

    public static void hmacSha256(BytesCell value, BytesCell key, TextCell result) {
        sign(value, key, result);
    }

    private static void digest(MessageDigest digest, SliceCell value, TextCell result) {
        digest.update(value.array(), value.offset(), value.length());
        hex(digest.digest(), result);
    }

    private static void sign(SliceCell value, SliceCell key, TextCell result) {
        if (key.length() == 0) {
            throw new BadRowException("the key of hmac_sha256 is empty");
        }
        Mac mac = MAC.get();
        try {
            mac.init(new SecretKeySpec(key.array(), key.offset(), key.length(), HMAC));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        mac.update(value.array(), value.offset(), value.length());
        hex(mac.doFinal(), result);
    }

    private static void hex(byte[] hash, TextCell result) {
        byte[] digits = result.buffer(2 * hash.length);
        for (int i = 0; i < hash.length; i++) {
            digits[2 * i] = (byte) HexFormat.of().toHighHexDigit(hash[i]);
            digits[2 * i + 1] = (byte) HexFormat.of().toLowHexDigit(hash[i]);
        }
        result.view(digits, 0, 2 * hash.length);
    }
}
