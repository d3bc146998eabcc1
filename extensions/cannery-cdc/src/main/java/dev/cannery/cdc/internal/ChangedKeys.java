package dev.cannery.cdc.internal;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Schema;
import dev.cannery.cdc.internal.log.Change;
import dev.cannery.jdbc.api.DigestSet;
import dev.cannery.jdbc.api.Fetched;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys of the rows that some changes have touched. */
final class ChangedKeys {
    private final Codecs codecs;
    private final int[] positions;
    private final Cell[] cells;
    private final DigestSet keys = new DigestSet();
    private final MessageDigest digest = DigestSet.sha256();
    private final Buffer bytes = new Buffer(64);

    ChangedKeys(Schema schema, boolean[] inKey, Codecs codecs) {
        this.codecs = codecs;
        positions = IntStream.range(0, inKey.length).filter(i -> inKey[i]).toArray();
        cells = IntStream.of(positions)
                .mapToObj(i -> Cell.of(schema.column(i).type()))
                .toArray(Cell[]::new);
    }

    void add(Change change) {
        add(change.before());
        add(change.after());
    }

    private void add(@Nullable Object @Nullable [] row) {
        try {
            if (row != null) {
                ByteBuffer key = digest(row);
                keys.add(key.getLong(), key.getLong());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean has(@Nullable Object[] row) {
        ByteBuffer key = digest(row);
        return keys.contains(key.getLong(), key.getLong());
    }

    /** The log and a query may give one value in two forms, so it is compared as the pipeline reads it. */
    private ByteBuffer digest(@Nullable Object[] row) {
        bytes.setLength(0);
        for (int i = 0; i < cells.length; i++) {
            try {
                Fetched.decode(row[positions[i]], cells[i], codecs);
            } catch (BadRowException e) {
                cells[i].clear(); // The row is bad in either version.
            }
            codecs.keyWriter().write(cells[i], bytes);
        }
        digest.update(bytes.array(), 0, bytes.length());
        return ByteBuffer.wrap(digest.digest());
    }
}
