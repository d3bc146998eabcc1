package dev.cannery.parquet.internal.read;

import org.jspecify.annotations.Nullable;

/** Decodes indices into a dictionary. Booleans are such indices too, into a dictionary of false and true. */
final class IndexDecoder extends ValueDecoder {
    private static final long[] BOOLEANS = {0, 1};

    final Runs runs;

    private int[] indices = {};

    /** Null for booleans. */
    private @Nullable ColumnVector dictionary;

    IndexDecoder(ByteWindow page) {
        super(page);
        runs = new Runs(page);
    }

    IndexDecoder over(@Nullable ColumnVector entries) {
        dictionary = entries;
        return this;
    }

    @Override
    long bytesFor(int count) {
        return Runs.mostBytes(count);
    }

    @Override
    int decode(ColumnVector into, int from, int to) {
        int count = to - from;
        if (indices.length < count) {
            indices = new int[count + count / 8];
        }
        runs.read(indices, 0, count);
        long[] entries = BOOLEANS;
        if (dictionary != null) {
            into.borrowFrom(dictionary);
            entries = dictionary.values;
        }
        long mark = into.leaf.hasSlices() ? ColumnVector.IN_DICTIONARY : 0;
        int[] numbers = indices;
        long[] values = into.values;
        for (int i = 0; i < count; i++) {
            values[from + i] = entries[numbers[i]] | mark;
        }
        return to;
    }
}
