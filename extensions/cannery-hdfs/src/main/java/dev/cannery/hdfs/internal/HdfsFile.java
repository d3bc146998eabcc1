package dev.cannery.hdfs.internal;

import dev.cannery.internal.file.Faults;
import dev.cannery.internal.file.RemoteFile;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** A file, pinned to the inode, length and time with which it was found. */
final class HdfsFile extends RemoteFile {
    private final Cluster cluster;
    private final FileStatus found;

    HdfsFile(Cluster cluster, ExecutorService transfers, String path, FileStatus found) {
        super(path, found.getLen(), transfers);
        this.cluster = cluster;
        this.found = found;
    }

    @Override
    public String version() {
        return ((HdfsFileStatus) found).getFileId() + "@" + found.getModificationTime();
    }

    @Override
    protected Ranges ranges() throws IOException {
        return HadoopCalls.get(() -> {
            requireUnchanged();
            if (!cluster.files.isFileClosed(found.getPath())) {
                // Its listed length leaves out the last block, whose rows would be lost without a word.
                throw new IOException("another program is still writing it");
            }
            return new Opened(cluster.files.open(found.getPath()));
        });
    }

    private void requireUnchanged() throws IOException {
        if (cluster.status(found.getPath()).filter(this::isAsFound).isEmpty()) {
            throw Faults.changed();
        }
    }

    private boolean isAsFound(FileStatus now) {
        return ((HdfsFileStatus) now).getFileId() == ((HdfsFileStatus) found).getFileId()
                && now.getLen() == found.getLen()
                && now.getModificationTime() == found.getModificationTime();
    }

    private final class Opened implements Ranges {
        private final FSDataInputStream in;

        Opened(FSDataInputStream in) {
            this.in = in;
        }

        /** Hadoop looks blocks up by the file's name as it goes, so each range could be of a successor. */
        @Override
        public void read(long position, byte[] into, int count) throws IOException {
            HadoopCalls.run(() -> {
                try {
                    in.readFully(position, into, 0, count);
                } finally {
                    requireUnchanged();
                }
            });
        }

        @Override
        public void close() throws IOException {
            HadoopCalls.run(in::close);
        }
    }
}
