package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** A range of a channel that other ranges share, on one thread. */
final class RangeInput extends BlockInput {
    private final SeekableByteChannel channel;
    private final long end;
    private long position;

    RangeInput(SeekableByteChannel channel, long start, long length) {
        this.channel = channel;
        this.position = start;
        this.end = start + length;
    }

    /** A fault of the store is unchecked, so that no decoder on the way passes it off as damage to the file. */
    @Override
    public int read(byte[] bytes, int from, int count) {
        if (position >= end) {
            return -1;
        }
        try {
            int read = channel.position(position)
                    .read(ByteBuffer.wrap(bytes, from, (int) Math.min(count, end - position)));
            position += Math.max(read, 0);
            return read;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
