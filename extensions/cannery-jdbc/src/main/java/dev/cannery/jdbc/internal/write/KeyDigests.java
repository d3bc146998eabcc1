package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.DigestSet;
import dev.cannery.internal.text.Buffer;
import dev.cannery.jdbc.internal.database.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The digests of the keys of one writer's pending rows. Each thread makes its own, so that the flush need only look them up. */
final class KeyDigests {
    private static final Pattern MARKS = Pattern.compile("\\p{M}");
    private static final int EXACT = 0;
    private static final int LOOSE = 1;

    private final Cell[] key;
    private final boolean hasText;
    private final MessageDigest digest = Sha256.create();
    private final Buffer bytes = new Buffer(64);
    private long[] words = new long[256];
    private int size;

    KeyDigests(Row row, List<String> columns) {
        key = cells(row, columns);
        hasText = hasText(row, columns);
    }

    static Cell[] cells(Row row, List<String> columns) {
        return columns.stream()
                .map(name -> row.cell(row.schema().indexOf(name)))
                .toArray(Cell[]::new);
    }

    static boolean hasText(Row row, List<String> columns) {
        return Stream.of(cells(row, columns)).anyMatch(TextCell.class::isInstance);
    }

    /** Appends a key, as it is or as the loosest collation would see it. */
    static void pack(Cell[] key, boolean loosely, Buffer out) {
        for (Cell cell : key) {
            if (loosely && cell instanceof TextCell text) {
                out.append(loosen(text.get()));
                out.append(0);
            } else {
                KeyPacker.pack(cell, out);
            }
        }
    }

    /** Takes the key of the row now in the cells. */
    void add() {
        if (size + 4 > words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        add(EXACT);
        if (hasText) {
            add(LOOSE);
        }
    }

    private void add(int form) {
        bytes.setLength(0);
        bytes.append(form);
        pack(key, form == LOOSE, bytes);
        digest.update(bytes.array(), 0, bytes.length());
        ByteBuffer result = ByteBuffer.wrap(digest.digest());
        words[size++] = result.getLong();
        words[size++] = result.getLong();
    }

    /** Text without what a collation may ignore: case, accents and spaces at the end. */
    private static String loosen(String text) {
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
        String bare = decomposed.chars().allMatch(unit -> unit < 0x80)
                ? decomposed
                : MARKS.matcher(decomposed).replaceAll("");
        return bare.toUpperCase(Locale.ROOT).stripTrailing();
    }

    /** Adds a row's key to a set, and says whether it is new there. */
    boolean addExact(int row, DigestSet seen) throws IOException {
        int at = row * (hasText ? 4 : 2);
        return seen.add(words[at], words[at + 1]);
    }

    /** As {@link #addExact}, for the key as the loosest collation would see it. */
    boolean addLoose(int row, DigestSet seen) throws IOException {
        return !hasText || seen.add(words[4 * row + 2], words[4 * row + 3]);
    }

    void clear() {
        size = 0;
    }
}
