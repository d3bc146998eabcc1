package dev.cannery.internal.file;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.internal.store.pack.Varints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides a source's files among workers. A share is some whole files, or one piece of a large file. */
final class FileShares {
    private static final long LARGEST = 128L << 20;
    private static final int SHARES_PER_WORKER = 2;
    private static final byte[] WHOLE = {};

    private final RunContext context;
    private final ReadOptions options;
    private final Table table;

    FileShares(RunContext context, ReadOptions options, Table table) {
        this.context = context;
        this.options = options;
        this.table = table;
    }

    List<byte[]> divide(Format format, List<StoredFile> files, int workers) {
        long total = 0;
        for (StoredFile file : files) {
            if (file.size() < 0) {
                throw Faults.reading(file.path(), new IOException("it is a stream, which no worker can reach"));
            }
            total += file.size();
        }
        long size = Math.max(Chunk.USUAL_SIZE, Math.min(LARGEST, total / workers / SHARES_PER_WORKER));
        List<byte[]> shares = new ArrayList<>();
        List<StoredFile> whole = new ArrayList<>();
        long gathered = 0;
        for (StoredFile file : files) {
            List<byte[]> pieces = file.size() > size ? cut(format, file, size) : List.of();
            if (!whole.isEmpty() && (gathered >= size || !pieces.isEmpty())) {
                shares.add(share(format, whole, WHOLE));
                whole.clear();
                gathered = 0;
            }
            for (byte[] piece : pieces) {
                shares.add(share(format, List.of(file), piece));
            }
            if (pieces.isEmpty()) {
                whole.add(file);
                gathered += file.size();
            }
        }
        if (!whole.isEmpty()) {
            shares.add(share(format, whole, WHOLE));
        }
        return shares;
    }

    private List<byte[]> cut(Format format, StoredFile file, long size) {
        try {
            return format instanceof DivisibleFormat divisible
                    ? divisible.cut(context, options, table, file, size)
                    : List.of();
        } catch (IOException e) {
            throw Faults.reading(file.path(), e);
        }
    }

    private static byte[] share(Format format, List<StoredFile> files, byte[] piece) {
        Buffer share = new Buffer(256);
        Varints.writeText(share, format.getClass().getName());
        Varints.write(share, files.size());
        for (StoredFile file : files) {
            Varints.writeText(share, file.path());
            Varints.write(share, file.size());
            Varints.writeText(share, file.version());
        }
        share.append(piece);
        return Arrays.copyOf(share.array(), share.length());
    }

    /** The runtime that reads a share. */
    Source<?> source(byte[] share) {
        // The path may hold values of the environment, which messages hide only once it has been resolved.
        context.resolve(options.path());
        Varints in = new Varints();
        in.moveTo(share, 0);
        Format format = requireNonNull(Formats.planned(in.readText()));
        List<StoredFile> files = new ArrayList<>();
        for (long left = in.read(); left > 0; left--) {
            files.add(findAgain(in.readText(), in.read(), in.readText()));
        }
        byte[] piece = Arrays.copyOfRange(share, in.position(), share.length);
        return piece.length == 0
                ? format.source(context, options, table, files)
                : ((DivisibleFormat) format).source(context, options, table, files.get(0), piece);
    }

    private StoredFile findAgain(String path, long size, String version) {
        try {
            for (StoredFile file : Stores.of(context, path).find(context, path)) {
                if (file.path().equals(path)
                        && file.size() == size
                        && file.version().equals(version)) {
                    return file;
                }
            }
            throw new IOException("this worker does not see the file of " + size
                    + " bytes that the job began with; it has changed, or is not on a shared mount");
        } catch (IOException e) {
            throw Faults.reading(path, e);
        }
    }
}
