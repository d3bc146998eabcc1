package dev.cannery.internal.file;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A temporary file beside its target, published by a rename. */
final class LocalDraft implements Draft {
    private final String path;
    private final Path target;
    private final Path folder;
    private final MadeFolders folders;
    private final boolean durable;
    private @Nullable TemporaryFile file;
    private @Nullable FileChannel growing;

    /** A durable draft reaches the disk before it is published, because a saved position will depend on it. */
    LocalDraft(String path, Path target, MadeFolders folders, boolean durable) {
        this.path = path;
        this.target = target;
        this.folder = Objects.requireNonNull(target.getParent());
        this.folders = folders;
        this.durable = durable;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public OutputStream open() throws IOException {
        boolean replaces = Files.exists(target);
        if (replaces && !Files.isWritable(target)) {
            throw new AccessDeniedException(path);
        }
        folders.make(folder);
        TemporaryFile made = TemporaryFile.in(folder);
        file = made;
        if (replaces) {
            inheritAccess(made.path);
        }
        return new ChannelOutput(made.channel, durable);
    }

    /** A run that resumes from saved positions keeps the earlier rows, but for a line that a kill has torn. */
    @Override
    public Draft.Growing openInPlace() throws IOException {
        folders.make(folder);
        FileChannel channel =
                FileChannel.open(target, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        growing = channel;
        if (channel.tryLock() == null) {
            throw new IOException("another run is writing it");
        }
        long kept = durable ? channel.size() : 0;
        ByteBuffer last = ByteBuffer.allocate(1);
        while (kept > 0 && channel.read(last.clear(), kept - 1) == 1 && last.get(0) != '\n') {
            kept--;
        }
        channel.truncate(kept).position(kept);
        return new Draft.Growing(new ChannelOutput(channel, durable), kept > 0);
    }

    private void inheritAccess(Path heir) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(heir, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        try {
            view.setPermissions(old.permissions());
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException e) {
            // Only a privileged user may give a file away, and some file systems have no owners at all.
        }
    }

    @Override
    public void publish() throws IOException {
        Files.move(Objects.requireNonNull(file).path, target, StandardCopyOption.ATOMIC_MOVE);
        if (durable && File.separatorChar == '/') {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }

    @Override
    public void discard() throws IOException {
        if (file != null) {
            file.delete();
            file = null;
        }
        if (growing != null) {
            growing.close();
        }
        folders.unmake(folder);
    }
}
