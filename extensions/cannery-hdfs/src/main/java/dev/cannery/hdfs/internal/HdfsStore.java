package dev.cannery.hdfs.internal;

import com.google.auto.service.AutoService;
import dev.cannery.internal.file.PendingFile;
import dev.cannery.internal.file.RemotePath;
import dev.cannery.internal.file.RemoteStore;
import dev.cannery.internal.file.Store;
import dev.cannery.internal.file.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** {@code hdfs://namenode:port/path}, or {@code hdfs:///path} for the configured cluster. */
@AutoService(Store.class)
public final class HdfsStore extends RemoteStore {
    private final Map<String, Cluster> clusters = new HashMap<>();

    public HdfsStore() {
        super("no such file or folder");
    }

    @Override
    public List<String> schemes() {
        return List.of("hdfs");
    }

    @Override
    public Optional<StoredFile> file(String path) throws IOException {
        Cluster cluster = cluster(path);
        return HadoopCalls.get(() -> cluster.status(Cluster.locate(path)))
                .filter(FileStatus::isFile)
                .map(status -> new HdfsFile(cluster, transfers(), path, status));
    }

    @Override
    protected Optional<Listing> list(String folder, String prefix, boolean deep) throws IOException {
        Cluster cluster = cluster(folder);
        return HadoopCalls.get(() -> {
            Path location = Cluster.locate(folder);
            if (cluster.status(location).filter(FileStatus::isDirectory).isEmpty()) {
                return Optional.empty();
            }
            Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
            for (FileStatus entry : cluster.files.listStatus(location)) {
                String path = folder + entry.getPath().getName();
                if (entry.isDirectory()) {
                    listing.folders().add(path + "/");
                } else {
                    listing.files().add(new HdfsFile(cluster, transfers(), path, entry));
                }
            }
            return Optional.of(listing);
        });
    }

    @Override
    protected PendingFile newDraft(String path) throws IOException {
        return new HdfsPendingFile(cluster(path), path, HadoopCalls.get(() -> Cluster.locate(path)));
    }

    private synchronized Cluster cluster(String path) throws IOException {
        String authority = RemotePath.of(path).authority();
        Cluster cluster = clusters.get(authority);
        if (cluster == null) {
            cluster = HadoopCalls.get(() -> new Cluster(authority));
            clusters.put(authority, cluster);
        }
        return cluster;
    }

    @Override
    public synchronized void close() throws IOException {
        super.close();
        for (Cluster cluster : clusters.values()) {
            cluster.close();
        }
    }
}
