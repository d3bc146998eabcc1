package dev.cannery.hdfs.internal;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/** A run's connection to one cluster. */
final class Cluster implements Closeable {
    /** Not from Hadoop's cache, whose shutdown hook would close it while a stopped run still tidies up. */
    final DistributedFileSystem files = new DistributedFileSystem();

    final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "cannery-hdfs");
        thread.setDaemon(true);
        return thread;
    });

    private final Set<Path> madeFolders = new HashSet<>();

    /** Takes a name node's address, a name service, or the empty string for {@code fs.defaultFS}. */
    Cluster(String authority) throws IOException {
        Configuration settings = settings();
        URI address = authority.isEmpty() ? FileSystem.getDefaultUri(settings) : URI.create("hdfs://" + authority);
        if (!"hdfs".equals(address.getScheme())) {
            throw new IOException("the path names no cluster, and neither does fs.defaultFS in HADOOP_CONF_DIR");
        }
        // The login belongs to the whole process, where an engine may have made it already.
        if (SecurityUtil.getAuthenticationMethod(settings) != UserGroupInformation.AuthenticationMethod.SIMPLE
                && !UserGroupInformation.isSecurityEnabled()) {
            UserGroupInformation.setConfiguration(settings);
        }
        files.initialize(address, settings);
    }

    private static Configuration settings() throws IOException {
        Configuration settings = new HdfsConfiguration();
        settings.setClassLoader(Cluster.class.getClassLoader());
        // Hadoop's own default waits a quarter of an hour for a host that does not answer.
        Configuration defaults = new Configuration(false);
        defaults.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 2);
        settings.addResource(defaults);
        String folder = System.getenv("HADOOP_CONF_DIR");
        if (folder != null && !folder.isEmpty()) {
            if (!new File(folder).isDirectory()) {
                throw new IOException("HADOOP_CONF_DIR names " + folder + ", which is not a folder");
            }
            for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
                settings.addResource(
                        new Path(new File(folder, name).getAbsoluteFile().toURI()));
            }
        }
        return settings;
    }

    /** Where a path is within its cluster. */
    static Path locate(String path) {
        return new Path(null, null, path.replaceFirst("^[^/]*//[^/]*/*", "/"));
    }

    Optional<FileStatus> status(Path path) throws IOException {
        try {
            return Optional.of(files.getFileStatus(path));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    synchronized void makeFolder(Path folder) throws IOException {
        for (Path missing = folder; status(missing).isEmpty(); missing = missing.getParent()) {
            madeFolders.add(missing);
        }
        files.mkdirs(folder);
    }

    /** Removes a folder and then its parents, as long as they are empty and were made by this run. */
    synchronized void unmakeFolder(Path folder) {
        try {
            for (Path made = folder; madeFolders.contains(made); made = made.getParent()) {
                files.delete(made, false);
            }
        } catch (IOException e) {
            // It holds a file, of this run or another.
        }
    }

    @Override
    public void close() throws IOException {
        clock.shutdownNow();
        HadoopCalls.run(files::close);
    }
}
