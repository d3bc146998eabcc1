package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.Scratch;

/** Digests of bytes, and of text as UTF-8. */
@Doc("Hashes")
public final class Hashes {
    private Hashes() {}

    @NamedFunction(name = "md5", doc = "The MD5 of bytes or of a text's UTF-8, in hex.")
    @Examples("MD5('abc') => '900150983cd24fb0d6963f7d28e17f72'")
    public static void md5(TextCell value, TextCell result, @Scratch Digest.Md5 digest) {
        digest.hash(value, result);
    }

    public static void md5(BytesCell value, TextCell result, @Scratch Digest.Md5 digest) {
        digest.hash(value, result);
    }

    @NamedFunction(name = "sha256", doc = "The SHA-256 of bytes or of a text's UTF-8, in hex.")
    @Examples("SHA256('abc') => 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'")
    public static void sha256(TextCell value, TextCell result, @Scratch Digest.Sha256 digest) {
        digest.hash(value, result);
    }

    public static void sha256(BytesCell value, TextCell result, @Scratch Digest.Sha256 digest) {
        digest.hash(value, result);
    }

    @NamedFunction(
            name = "hmac_sha256",
            doc =
                    "The HMAC-SHA-256 of a value under a key, in hex: a pseudonym that cannot be guessed without the key. Give the key as a secret param.")
    @Examples(
            "HMAC_SHA256('what do ya want for nothing?', 'Jefe') => '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843'")
    public static void hmacSha256(TextCell value, TextCell key, TextCell result, @Scratch Digest.Sha256 digest) {
        sign(value, key, result, digest);
    }

    public static void hmacSha256(BytesCell value, TextCell key, TextCell result, @Scratch Digest.Sha256 digest) {
        sign(value, key, result, digest);
    }

    public static void hmacSha256(TextCell value, BytesCell key, TextCell result, @Scratch Digest.Sha256 digest) {
        sign(value, key, result, digest);
    }

    public static void hmacSha256(BytesCell value, BytesCell key, TextCell result, @Scratch Digest.Sha256 digest) {
        sign(value, key, result, digest);
    }

    private static void sign(SliceCell value, SliceCell key, TextCell result, Digest digest) {
        if (key.length() == 0) {
            throw new BadRowException("the key of hmac_sha256 is empty");
        }
        digest.sign(value, key, result);
    }
}
