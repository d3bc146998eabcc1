package dev.cannery.hdfs.internal;

import dev.cannery.api.file.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** An open file, pinned to the inode, length and time with which it was found. */
final class HdfsFile implements Store.Ranges {
    private final Cluster cluster;
    private final Store.Status found;
    private final Path location;
    private final FSDataInputStream in;

    HdfsFile(Cluster cluster, Store.Status found) throws IOException {
        this.cluster = cluster;
        this.found = found;
        location = HadoopCalls.get(() -> Cluster.locate(found.path()));
        requireUnchanged();
        if (!HadoopCalls.get(() -> cluster.files.isFileClosed(location))) {
            // Its listed length leaves out the last block, whose rows would be lost without a word.
            throw new IOException("another program is still writing it");
        }
        in = HadoopCalls.get(() -> cluster.files.open(location));
    }

    static Store.Status status(String path, FileStatus file) {
        return new Store.Status(
                path, file.getLen(), ((HdfsFileStatus) file).getFileId() + "@" + file.getModificationTime());
    }

    private void requireUnchanged() throws IOException {
        if (!HadoopCalls.get(() -> cluster.status(location))
                .map(now -> status(found.path(), now))
                .equals(Optional.of(found))) {
            throw new FileNotFoundException();
        }
    }

    /** Hadoop looks blocks up by the file's name as it goes, so each range could be of a successor. */
    @Override
    public void read(long position, byte[] into, int count) throws IOException {
        try {
            HadoopCalls.run(() -> in.readFully(position, into, 0, count));
        } finally {
            requireUnchanged();
        }
    }

    @Override
    public void close() throws IOException {
        HadoopCalls.run(in::close);
    }
}
