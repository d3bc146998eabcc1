package dev.cannery.jdbc.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A set of 128-bit digests that may outgrow the heap. It is split into hash tables with open addressing, and each that
 * passes a few pages moves into a mapped temporary file. One thread uses it at a time.
 */
public final class DigestSet {
    private static final int TABLE_BITS = 6;
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final int FIRST_SLOTS = 16;
    private static final int MOST_HEAP_SLOTS = 1024;

    /** Set in every stored digest, so that none looks like an empty slot. */
    private static final long USED = 1;

    private final LongBuffer[] tables = new LongBuffer[1 << TABLE_BITS];
    private final int[] sizes = new int[tables.length];

    public DigestSet() {
        Arrays.setAll(tables, unused -> LongBuffer.allocate(2 * FIRST_SLOTS));
    }

    /** The digest by which rows and keys are recognised. Add the first 16 bytes of its result. */
    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** 32 hexadecimal digits of a text's digest. */
    public static String hex(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)), 0, 16);
    }

    /** Adds a digest, and says whether it is new. */
    public boolean add(long high, long low) throws IOException {
        int index = tableOf(high);
        if (!insert(tables[index], high | USED, low)) {
            return false;
        }
        int slots = tables[index].capacity() / 2;
        if (++sizes[index] > slots - slots / 4) {
            tables[index] = copy(tables[index], allocate(2 * slots));
        }
        return true;
    }

    public boolean contains(long high, long low) {
        LongBuffer table = tables[tableOf(high)];
        return table.get(find(table, high | USED, low)) != 0;
    }

    private static int tableOf(long high) {
        return (int) (high >>> (Long.SIZE - TABLE_BITS));
    }

    /** The slot that has a digest, or else the empty one where it belongs. */
    private static int find(LongBuffer table, long high, long low) {
        int mask = table.capacity() - 2;
        int at = (int) low & mask;
        while (table.get(at) != 0 && (table.get(at) != high || table.get(at + 1) != low)) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private static boolean insert(LongBuffer table, long high, long low) {
        int at = find(table, high, low);
        boolean empty = table.get(at) == 0;
        table.put(at, high).put(at + 1, low);
        return empty;
    }

    private static LongBuffer copy(LongBuffer from, LongBuffer to) {
        for (int at = 0; at < from.capacity(); at += 2) {
            if (from.get(at) != 0) {
                insert(to, from.get(at), from.get(at + 1));
            }
        }
        return to;
    }

    /** The file is written before it is mapped, so that a full disk is an exception rather than a crash. */
    private static LongBuffer allocate(int slots) throws IOException {
        if (slots <= MOST_HEAP_SLOTS) {
            return LongBuffer.allocate(2 * slots);
        }
        long size = (long) slots * SLOT_BYTES;
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("cannery-", ".digests"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            ByteBuffer zeros = ByteBuffer.allocate(MOST_HEAP_SLOTS * SLOT_BYTES);
            while (file.position() < size) {
                file.write(zeros.clear());
            }
            return file.map(FileChannel.MapMode.READ_WRITE, 0, size)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        }
    }
}
