package dev.cannery.jdbc.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.jdbc.internal.database.Fetched;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that share one value of an incremental column, by their digests. Equal rows count one by one. */
final class Ties {
    private final long[] delivered;
    private final BitSet matched = new BitSet();
    private final LongStream.Builder seen = LongStream.builder();
    private final MessageDigest digest;

    /** @param delivered what {@link #digests} gave in the last run */
    Ties(long[] delivered) {
        this.delivered = delivered;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes note of a row, and says whether it is yet to be delivered. */
    boolean isNew(@Nullable Object[] row) {
        for (Object value : row) {
            String text = value == null ? null : Fetched.text(value);
            digest.update((text == null ? "-" : text.length() + ":" + text).getBytes(UTF_8));
        }
        long hash = ByteBuffer.wrap(digest.digest()).getLong();
        seen.add(hash);
        int at = matched.nextClearBit(firstNotBelow(hash));
        if (at == delivered.length || delivered[at] != hash) {
            return true;
        }
        matched.set(at);
        return false;
    }

    private int firstNotBelow(long hash) {
        int low = 0;
        for (int high = delivered.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (delivered[middle] < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The digests to save, in order: of the rows seen if the table was read, else as they were. Called once. */
    long[] digests(boolean read) {
        return read ? seen.build().sorted().toArray() : delivered;
    }
}
