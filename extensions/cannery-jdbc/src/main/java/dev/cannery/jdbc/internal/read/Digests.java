package dev.cannery.jdbc.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.codec.Codecs;
import dev.cannery.jdbc.api.Fetched;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows that an earlier run has delivered, by their digests. Equal rows count one by one. */
final class Digests {
    private final long[] sorted;
    private final BitSet matched = new BitSet();

    Digests(long[] sorted) {
        this.sorted = sorted;
    }

    /** The digest of some of a row's fetched values. */
    static long of(MessageDigest digest, Codecs codecs, @Nullable Object[] row, int... positions) {
        for (int position : positions) {
            Object value = row[position];
            String text = value == null ? null : Fetched.text(value, codecs);
            digest.update((text == null ? "-" : text.length() + ":" + text).getBytes(UTF_8));
        }
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    /** Whether a row of this digest was delivered that no other has been taken for yet. */
    boolean take(long digest) {
        int at = matched.nextClearBit(firstNotBelow(digest));
        if (at == sorted.length || sorted[at] != digest) {
            return false;
        }
        matched.set(at);
        return true;
    }

    private int firstNotBelow(long digest) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < digest) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
