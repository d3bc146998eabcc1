package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** A place in one column of a row group: an entry's levels and, if it is not null, its value. */
final class Cursor {
    private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

    private final Shape.Leaf leaf;
    private final Scalar scalar;
    private final int present;

    @SuppressWarnings("NullAway.Init") // Set by open.
    private ColumnReader values;

    private long left;

    Cursor(Shape.Leaf leaf) {
        this.leaf = leaf;
        scalar = leaf.scalar();
        present = leaf.present();
    }

    void open(SeekableByteChannel channel, RowGroup group, int readAhead, @Nullable String writer) throws IOException {
        ColumnChunk chunk = group.getColumns().get(leaf.column());
        if (chunk.isSetCrypto_metadata()) {
            throw new IOException("a declared column is encrypted");
        } else if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new IOException("it is a summary, whose rows are in other files");
        }
        ColumnMetaData stored = chunk.getMeta_data();
        left = stored.getNum_values();
        values =
                new ColumnReaderImpl(leaf.descriptor(), new Pages(channel, stored, readAhead), UNUSED, version(writer));
    }

    /** The decoders make up for the faults of some versions of parquet-java, and assume them of an unknown writer. */
    private static VersionParser.@Nullable ParsedVersion version(@Nullable String writer) {
        try {
            return writer == null ? null : VersionParser.parse(writer);
        } catch (VersionParser.VersionParseException e) {
            return new VersionParser.ParsedVersion(writer, "", "");
        }
    }

    int definition() {
        return values.getCurrentDefinitionLevel();
    }

    /** At the end of the column it is 0, as at the start of a row. */
    int repetition() {
        return values.getCurrentRepetitionLevel();
    }

    /** Fills a cell and moves on, also if the cell refuses the value. */
    void read(Cell into) {
        try {
            if (definition() == present) {
                scalar.decode(values, into);
            } else {
                into.setNull();
            }
        } catch (BadRowException e) {
            advance();
            throw e;
        }
        advance();
    }

    /** Moves past an entry that has no value. */
    void skip() {
        if (definition() == present) {
            throw new IllegalStateException("its columns disagree");
        }
        advance();
    }

    private void advance() {
        if (--left < 0) {
            throw new IllegalStateException("a column has too few values");
        }
        values.consume();
    }

    void requireEnd() {
        if (left != 0) {
            throw new IllegalStateException("a column has more values than there are rows");
        }
    }
}
