package dev.cannery.internal.file;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.DurableFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import org.jspecify.annotations.Nullable;

/** A temporary file beside its target, published by a rename. */
final class LocalTargetFile implements TargetFile {
    private final String path;
    private final Path target;
    private final Path folder;
    private final MadeFolders folders;
    private final boolean durable;
    private @Nullable TemporaryFile file;
    private @Nullable TemporaryFile claim;
    private @Nullable PreparedFile prepared;
    private @Nullable FileChannel growing;

    /** A durable file reaches the disk before it is published, because a saved position will depend on it. */
    LocalTargetFile(String path, Path target, MadeFolders folders, boolean durable) {
        this.path = path;
        this.target = target;
        this.folder = requireNonNull(target.getParent());
        this.folders = folders;
        this.durable = durable;
    }

    @Override
    public void claim() throws IOException {
        folders.make(folder);
        int id = folder.toRealPath().resolve(target.getFileName()).hashCode();
        try {
            claim = TemporaryFile.in(folder, "claim-" + Integer.toHexString(id));
        } catch (FileAlreadyExistsException e) {
            throw new IOException("another run is writing it", e);
        }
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
    public TargetFile.Growing openInPlace(boolean foreign) throws IOException {
        folders.make(folder);
        FileChannel channel =
                FileChannel.open(target, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        growing = channel;
        if (channel.tryLock() == null) {
            throw new IOException("another run is writing it");
        }
        long kept = durable || foreign ? channel.size() : 0;
        while (!foreign && endsMidLine(channel, kept)) {
            kept--;
        }
        channel.truncate(kept).position(kept);
        if (endsMidLine(channel, kept)) {
            channel.write(ByteBuffer.wrap(new byte[] {'\n'}));
        }
        return new TargetFile.Growing(new ChannelOutput(channel, durable), kept > 0);
    }

    private static boolean endsMidLine(FileChannel channel, long size) throws IOException {
        ByteBuffer last = ByteBuffer.allocate(1);
        return size > 0 && channel.read(last, size - 1) == 1 && last.get(0) != '\n';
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
    public String setAside(Path owner) throws IOException {
        PreparedFile aside = PreparedFile.of(target, owner);
        DurableFiles.rename(requireNonNull(file).path, aside.path());
        prepared = aside;
        return aside.receipt();
    }

    @Override
    public void publish() throws IOException {
        if (prepared != null) {
            prepared.publish();
        } else if (durable) {
            DurableFiles.rename(requireNonNull(file).path, target);
        } else {
            Files.move(requireNonNull(file).path, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void discard() throws IOException {
        if (file != null) {
            file.delete();
            file = null;
        }
        if (claim != null) {
            claim.delete();
            claim = null;
        }
        if (growing != null) {
            growing.close();
        }
        folders.unmake(folder);
    }
}
