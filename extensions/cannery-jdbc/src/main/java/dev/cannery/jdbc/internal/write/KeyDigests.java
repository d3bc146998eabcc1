package dev.cannery.jdbc.internal.write;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.jdbc.api.DigestSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The digests of the keys of one writer's pending rows. Each thread makes its own, so that the flush need only look them up. */
final class KeyDigests {
    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    /** How a key's text is taken: as it is, in any case, or as the loosest collation would see it. */
    enum Form {
        EXACT,
        CASELESS,
        LOOSE
    }

    private final Cell[] key;
    private final ValueWriter keyWriter;
    private final Form[] forms;
    private final MessageDigest digest = DigestSet.sha256();
    private final Buffer bytes = new Buffer(64);
    private long[] words = new long[256];
    private int size;

    KeyDigests(Row row, List<String> columns, Codecs codecs) {
        keyWriter = codecs.keyWriter();
        key = cells(row, columns);
        forms = hasText(row, columns) ? Form.values() : new Form[] {Form.EXACT};
    }

    static Cell[] cells(Row row, List<String> columns) {
        return columns.stream()
                .map(name -> row.cell(row.schema().indexOf(name)))
                .toArray(Cell[]::new);
    }

    static boolean hasText(Row row, List<String> columns) {
        return Stream.of(cells(row, columns)).anyMatch(TextCell.class::isInstance);
    }

    static void pack(Cell[] key, Form form, ValueWriter keyWriter, Buffer out) {
        for (Cell cell : key) {
            if (form != Form.EXACT && cell instanceof TextCell text) {
                out.append(form == Form.LOOSE ? loosen(text.get()) : text.get().toUpperCase(Locale.ROOT));
                out.append(0);
            } else {
                keyWriter.write(cell, out);
            }
        }
    }

    /** Takes the key of the row now in the cells. */
    void add() {
        if (size + 2 * forms.length > words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        for (Form form : forms) {
            add(form);
        }
    }

    private void add(Form form) {
        bytes.setLength(0);
        bytes.append(form.ordinal());
        pack(key, form, keyWriter, bytes);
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

    /** Adds a row's key to a set, and gives the strictest form in which it was there already. */
    @Nullable
    Form addTo(DigestSet seen, int row) throws IOException {
        int at = 2 * forms.length * row;
        for (Form form : forms) {
            if (!seen.add(words[at++], words[at++])) {
                return form;
            }
        }
        return null;
    }

    void clear() {
        size = 0;
    }
}
