package dev.cannery.ai.internal.embed;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.DoubleCell;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** A vector as a model's answer: its floats, big-endian. No bytes stand for no vector. */
final class Vectors {
    private Vectors() {}

    static byte[] toBytes(float[] vector) {
        ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES);
        bytes.asFloatBuffer().put(vector);
        return bytes.array();
    }

    static void fill(ArrayCell cell, byte[] bytes) {
        if (bytes.length > 0) {
            cell.setEmpty();
            for (FloatBuffer floats = ByteBuffer.wrap(bytes).asFloatBuffer(); floats.hasRemaining(); ) {
                ((DoubleCell) cell.add()).set(floats.get());
            }
        }
    }
}
