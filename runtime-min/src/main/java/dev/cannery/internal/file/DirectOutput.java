package dev.cannery.internal.file;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Standard output, a pipe or a device: what is written there is seen at once, and cannot be taken back. */
final class DirectOutput implements TargetFile {
    private final @Nullable Path device;
    private OutputStream out = OutputStream.nullOutputStream();

    /** Writes to standard output if there is no device. */
    DirectOutput(@Nullable Path device) {
        this.device = device;
    }

    @Override
    public boolean isDirect() {
        return true;
    }

    @Override
    public OutputStream open() throws IOException {
        out = device == null ? new StandardOutput() : new FileOutputStream(device.toFile(), true);
        return out;
    }

    @Override
    public TargetFile.Growing openInPlace(boolean foreign) throws IOException {
        return new TargetFile.Growing(open(), false);
    }

    @Override
    public void publish() {}

    @Override
    public void discard() throws IOException {
        out.close();
    }

    private static final class StandardOutput extends OutputStream {
        private final PrintStream stream = System.out;

        @Override
        public void write(int octet) throws IOException {
            write(new byte[] {(byte) octet}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            stream.write(bytes, from, count);
            if (stream.checkError()) {
                // A PrintStream keeps the cause to itself; its descriptor, asked again, throws it.
                new FileOutputStream(FileDescriptor.out).write('\n');
                throw new IOException("it takes no more bytes");
            }
        }
    }
}
