package dev.cannery.internal.file;

import dev.cannery.api.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pipe or a device; or one version of a file, pinned to the inode, size and time with which it was found. */
final class LocalFile implements StoredFile {
    private final String path;
    private final Path location;
    private final BasicFileAttributes found;

    LocalFile(String path, Path location) throws IOException {
        this.path = path;
        this.location = location;
        found = Files.readAttributes(location, BasicFileAttributes.class);
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public long size() {
        return found.isRegularFile() ? found.size() : -1;
    }

    /** Leaves out the inode, whose device each machine numbers in its own way. */
    @Override
    public String version() {
        return found.lastModifiedTime().toString();
    }

    @Override
    public InputStream open() throws IOException {
        return found.isRegularFile() ? Channels.newInputStream(openSeekable()) : Files.newInputStream(location);
    }

    @Override
    public SeekableByteChannel openSeekable() throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(location);
        BasicFileAttributes now = attributes();
        if (now == null || !isAsFound(now)) {
            channel.close();
            throw Faults.changed();
        }
        return new Watched(channel);
    }

    /** The file's attributes now, or null if its path leads to no file or to another. */
    private @Nullable BasicFileAttributes attributes() throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(location, BasicFileAttributes.class);
            return Objects.equals(now.fileKey(), found.fileKey()) ? now : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private boolean isAsFound(BasicFileAttributes now) {
        return now.size() == found.size() && now.lastModifiedTime().equals(found.lastModifiedTime());
    }

    /** Looks at the file after each read, so that no byte of another version is ever handed on. */
    private final class Watched implements SeekableByteChannel {
        private final SeekableByteChannel channel;

        Watched(SeekableByteChannel channel) {
            this.channel = channel;
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            int count = channel.read(into);
            BasicFileAttributes now = attributes();
            // A file that is renamed, replaced or removed while it is open can still be read whole.
            if (now == null ? channel.size() != found.size() : !isAsFound(now)) {
                throw Faults.changed();
            }
            return count;
        }

        @Override
        public long position() throws IOException {
            return channel.position();
        }

        @Override
        public SeekableByteChannel position(long next) throws IOException {
            channel.position(next);
            return this;
        }

        @Override
        public long size() {
            return found.size();
        }

        @Override
        public int write(ByteBuffer from) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long length) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
