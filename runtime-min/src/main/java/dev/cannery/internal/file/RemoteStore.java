package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** What stores across a network share: which files a path names, and the threads that carry their bytes. */
public abstract class RemoteStore implements Store {
    private static final int TRANSFERS = 16;

    private final String missing;
    private final Set<String> targets = new HashSet<>();
    private final ThreadPoolExecutor transfers = new ThreadPoolExecutor(
            TRANSFERS, TRANSFERS, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), RemoteStore::daemon);

    /** What a folder holds, as whole paths. Those of folders end in a slash. */
    public record Listing(List<StoredFile> files, List<String> folders) {}

    /** Takes the store's words for a path at which there is nothing. */
    protected RemoteStore(String missing) {
        this.missing = missing;
    }

    /**
     * Lists a folder, given with its slash, if there is one. A store may ignore the two hints.
     *
     * @param prefix names that start otherwise are not wanted
     * @param deep the files of all subfolders may be given in place of those folders
     */
    protected abstract Optional<Listing> list(String folder, String prefix, boolean deep) throws IOException;

    protected abstract PendingFile newDraft(String path) throws IOException;

    /** Runs reads and writes of ranges. No task may wait for another. */
    protected final ExecutorService transfers() {
        return transfers;
    }

    /** A thread that does not keep the process alive. */
    public static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "cannery-store");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public final List<StoredFile> find(RunContext context, String path) throws IOException {
        IOException absent = new IOException(missing);
        try {
            Optional<StoredFile> file = path.endsWith("/") ? Optional.empty() : file(path);
            if (file.isPresent() && !marksFolder(file.get())) {
                return List.of(file.get());
            }
        } catch (AccessDeniedException e) {
            // One who may read what lies under a name may well be denied the name itself.
            absent = e;
        }
        String folder = path.endsWith("/") ? path : path + "/";
        Optional<Listing> listing = list(folder, "", false);
        List<StoredFile> files = new ArrayList<>();
        if (listing.isPresent()) {
            addVisible(context, folder, listing.get(), files);
            absent = new IOException("the folder holds no files");
        } else if (Glob.isGlob(path)) {
            Glob glob = new Glob(path);
            addMatches(context, glob, glob.folder(), glob.prefix(), files);
            absent = glob.noMatch();
        }
        if (files.isEmpty()) {
            throw absent;
        }
        files.sort(Comparator.comparing(StoredFile::path));
        return files;
    }

    /** Some tools mark a folder with an empty object of its very name, which must not hide the folder's files. */
    private boolean marksFolder(StoredFile file) throws IOException {
        try {
            return file.size() == 0 && list(file.path() + "/", "", false).isPresent();
        } catch (AccessDeniedException e) {
            return false; // Reading one file needs no right to list.
        }
    }

    private static void addVisible(RunContext context, String folder, Listing listing, List<StoredFile> files) {
        for (String subfolder : listing.folders()) {
            context.note(subfolder.substring(0, subfolder.length() - 1) + " was not read");
        }
        for (StoredFile file : listing.files()) {
            if (!HiddenNames.passOver(context, folder, file.path().substring(folder.length()))) {
                files.add(file);
            }
        }
    }

    private void addMatches(RunContext context, Glob glob, String folder, String prefix, List<StoredFile> files)
            throws IOException {
        Optional<Listing> listing = list(folder, prefix, glob.depth() == Integer.MAX_VALUE);
        if (listing.isEmpty()) {
            return;
        }
        int base = glob.folder().length();
        for (StoredFile file : listing.get().files()) {
            if (glob.reads(context, file.path().substring(base))) {
                files.add(file);
            }
        }
        for (String subfolder : listing.get().folders()) {
            if (glob.enters(context, subfolder.substring(base))) {
                addMatches(context, glob, subfolder, "", files);
            }
        }
    }

    @Override
    public final synchronized PendingFile draft(RunContext context, String path) throws IOException {
        if (path.endsWith("/") || RemotePath.of(path).name().isEmpty()) {
            throw new IOException("it is a folder, and a sink needs the name of a file");
        }
        if (!targets.add(path.substring(path.indexOf("://")))) {
            throw new IOException("another sink of this run writes the same file");
        }
        return newDraft(path);
    }

    @Override
    public void close() throws IOException {
        transfers.shutdownNow();
    }
}
