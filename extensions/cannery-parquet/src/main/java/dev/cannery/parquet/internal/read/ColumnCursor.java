package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Cell;

/** A place in a column's vector: an entry's levels and, if it is not null, its value. */
final class ColumnCursor {
    final ColumnVector vector;

    /** The declared column that it is, or is a part of. */
    final String owner;

    private int entry;

    ColumnCursor(FieldShape.Leaf leaf, String owner) {
        vector = new ColumnVector(leaf);
        this.owner = owner;
    }

    void moveTo(int index) {
        entry = index;
    }

    int definition() {
        if (entry >= vector.size) {
            throw new IllegalStateException("a column has too few values");
        }
        return vector.hasGaps ? vector.definitions[entry] : vector.leaf.present();
    }

    /** At the end of the vector it is 0, as at the start of a row. */
    int repetition() {
        return entry < vector.size ? vector.repetitions[entry] : 0;
    }

    /** Moves on, and fills a cell, which may refuse the value. */
    void read(Cell into) {
        boolean present = definition() == vector.leaf.present();
        long value = vector.values[entry++];
        if (!present) {
            into.setNull();
        } else if (vector.leaf.hasSlices()) {
            vector.leaf
                    .scalar()
                    .decode(vector.array(value), ColumnVector.offset(value), ColumnVector.length(value), into);
        } else {
            vector.leaf.scalar().decode(value, into);
        }
    }

    /** Moves past an entry that has no value. */
    void skip() {
        if (definition() == vector.leaf.present()) {
            throw new IllegalStateException("its columns disagree");
        }
        entry++;
    }

    void requireEnd() {
        if (entry != vector.size) {
            throw new IllegalStateException("a column has more values than there are rows");
        }
    }
}
