package dev.cannery.s3.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.utils.Md5Utils;

/** A part of an upload. It waits in a temporary file, so that its size is not bound by the heap. */
final class UploadPart implements Closeable {
    static final int MOST = 10_000;

    final int number;
    private final FileChannel file;
    private long length;

    UploadPart(int number) throws IOException {
        this.number = number;
        if (number > MOST) {
            throw new IOException("it is larger than an object can be");
        }
        try {
            // On Unix the name goes at once, so that not even a killed run leaves it behind.
            file = FileChannel.open(
                    Files.createTempFile("cannery-", ".part"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new IOException("no temporary file can be made in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    /** 8 MiB, doubled after each thousand parts: the 10,000 that S3 allows then hold nearly 8 TiB. */
    static long capacity(int number) {
        return (8L << 20) << ((number - 1) / 1000);
    }

    boolean isFull() {
        return length == capacity(number);
    }

    /** Takes as many of these bytes as fit, and gives their number. */
    int append(byte[] bytes, int from, int count) throws IOException {
        int taken = file.write(ByteBuffer.wrap(bytes, from, (int) Math.min(count, capacity(number) - length)));
        length += taken;
        return taken;
    }

    String md5() throws IOException {
        return Md5Utils.md5AsBase64(new Content());
    }

    RequestBody body() {
        return RequestBody.fromContentProvider(Content::new, length, "application/octet-stream");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** One pass over the bytes. Closing it leaves them for the next attempt. */
    private final class Content extends InputStream {
        private long position;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int from, int count) throws IOException {
            int step = file.read(ByteBuffer.wrap(into, from, count), position);
            position += Math.max(step, 0);
            return step;
        }
    }
}
