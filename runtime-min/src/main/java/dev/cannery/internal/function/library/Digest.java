package dev.cannery.internal.function.library;

import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** One of the JDK's digests, with room for its result. */
public abstract sealed class Digest {
    /** MD5. */
    public static final class Md5 extends Digest {
        public Md5() {
            super("MD5");
        }
    }

    /** SHA-256. */
    public static final class Sha256 extends Digest {
        public Sha256() {
            super("SHA-256");
        }
    }

    private static final int BLOCK = 64;
    private static final int INNER_PAD = 0x36, OUTER_PAD = 0x5C;

    private final MessageDigest digest;
    private final byte[] hash;
    private final byte[] paddedKey = new byte[BLOCK];

    Digest(String algorithm) {
        try {
            digest = MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        hash = new byte[digest.getDigestLength()];
    }

    final void hash(SliceCell value, TextCell result) {
        finishWith(value.array(), value.offset(), value.length());
        Hex.write(hash, 0, hash.length, result);
    }

    /** The HMAC of RFC 2104, which the JDK's {@code Mac} cannot give without allocating. */
    final void sign(SliceCell value, SliceCell key, TextCell result) {
        Arrays.fill(paddedKey, (byte) 0);
        if (key.length() > BLOCK) {
            finishWith(key.array(), key.offset(), key.length());
            System.arraycopy(hash, 0, paddedKey, 0, hash.length);
        } else {
            System.arraycopy(key.array(), key.offset(), paddedKey, 0, key.length());
        }
        beginWithKey(INNER_PAD);
        finishWith(value.array(), value.offset(), value.length());
        beginWithKey(INNER_PAD ^ OUTER_PAD); // Takes the one pad off as it puts the other on.
        finishWith(hash, 0, hash.length);
        Hex.write(hash, 0, hash.length, result);
    }

    private void beginWithKey(int pad) {
        for (int i = 0; i < BLOCK; i++) {
            paddedKey[i] ^= (byte) pad;
        }
        digest.update(paddedKey);
    }

    private void finishWith(byte[] bytes, int from, int count) {
        digest.update(bytes, from, count);
        try {
            digest.digest(hash, 0, hash.length);
        } catch (DigestException e) {
            throw new IllegalStateException(e);
        }
    }
}
