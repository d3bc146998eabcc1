package dev.cannery.hdfs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.file.Store;
import dev.cannery.codegen.testing.FreePorts;
import dev.cannery.codegen.testing.StoreContract;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HdfsStoreTest extends StoreContract {
    private static MiniDFSCluster cluster;
    private static DistributedFileSystem files;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        Configuration settings = new Configuration();
        for (String server : List.of(
                "namenode.rpc-address",
                "namenode.http-address",
                "datanode.address",
                "datanode.http.address",
                "datanode.ipc.address")) {
            settings.set("dfs." + server, "127.0.0.1:0");
        }
        // Closing a file would else sleep for 400 ms whenever the data node's report is late.
        settings.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 2);
        settings.setInt("dfs.client.block.write.locateFollowingBlock.retries", 14);
        cluster = new MiniDFSCluster.Builder(settings, data.toFile()).build();
        cluster.waitActive();
        files = cluster.getFileSystem();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void heedsTheConfigurationFolder() throws Exception {
        put("a.csv", ROWS);
        site("core-site.xml", Map.of("fs.defaultFS", "hdfs://lake"));
        site(
                "hdfs-site.xml",
                Map.of(
                        "dfs.nameservices", "lake",
                        "dfs.ha.namenodes.lake", "down,up",
                        "dfs.namenode.rpc-address.lake.down", closedAddress(),
                        "dfs.namenode.rpc-address.lake.up", "127.0.0.1:" + cluster.getNameNodePort(),
                        "dfs.client.failover.proxy.provider.lake",
                                "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider",
                        "dfs.blocksize", "2097152"));
        String folder = root.split("/", 4)[3];
        ProcessBuilder run = process("hdfs:///" + folder + "a.csv", "hdfs://lake/" + folder + "b.csv");
        run.environment().put("HADOOP_CONF_DIR", local.toString());
        succeeds(run);
        assertThat(get("b.csv")).asString(UTF_8).isEqualTo(ROWS);
        assertThat(files.getFileStatus(at("b.csv")).getBlockSize()).isEqualTo(2097152);
    }

    @Test
    void clearsWhatAKilledRunLeftOnceItIsOld() throws Exception {
        writing("out.csv").destroyForcibly().waitFor();
        String left = contents().get(0);
        put("out.csv", ROWS);
        files.setPermission(at("out.csv"), new FsPermission("640"));
        succeeds(process(root + "out.csv", root + "out.csv"));
        assertThat(contents()).containsExactly(left, "out.csv");
        files.setTimes(at(left), System.currentTimeMillis() - 11 * 60_000, -1);
        succeeds(process(root + "out.csv", root + "out.csv"));
        assertThat(contents()).containsExactly("out.csv");
        assertThat(files.getFileStatus(at("out.csv")).getPermission()).hasToString("rw-r-----");
    }

    @Test
    void namesEachCause() throws Exception {
        put("a.csv", ROWS);
        put("folder.csv/a.csv", ROWS);
        ProcessBuilder stranger = process(root + "a.csv", root + "b.csv");
        stranger.environment().put("HADOOP_USER_NAME", "stranger");
        assertThat(fails(stranger)).contains("cannot write " + root + "b.csv: Permission denied: user=stranger");
        assertThat(fails(process("hdfs:///a.csv", "-"))).contains("names no cluster");
        String closed = "hdfs://" + closedAddress() + "/a.csv";
        assertThat(fails(process(closed, "-"))).contains("cannot read " + closed + ": cannot reach the cluster");
        assertThat(fails(process(root + "a.csv", root + "folder.csv"))).contains("it is a folder");
        assertThat(fails(process(root + "a.csv", root + "a.csv/b.csv"))).contains("not a directory");
        try (FSDataOutputStream growing = files.create(at("growing.csv"))) {
            growing.write(ROWS.getBytes(UTF_8));
            growing.hflush();
            assertThat(fails(process(root + "growing.csv", "-"))).contains("another program is still writing it");
        }
    }

    private void site(String name, Map<String, String> values) throws IOException {
        Configuration settings = new Configuration(false);
        values.forEach(settings::set);
        try (OutputStream out = Files.newOutputStream(local.resolve(name))) {
            settings.writeXml(out);
        }
    }

    private static String closedAddress() throws IOException {
        return "127.0.0.1:" + FreePorts.one();
    }

    private org.apache.hadoop.fs.Path at(String name) {
        return new org.apache.hadoop.fs.Path(root + name);
    }

    @Override
    protected String newRoot() throws IOException {
        String made = "hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/" + UUID.randomUUID() + "/";
        files.mkdirs(new org.apache.hadoop.fs.Path(made));
        return made;
    }

    @Override
    protected void put(String name, byte[] bytes) throws IOException {
        try (OutputStream out = files.create(at(name))) {
            out.write(bytes);
        }
    }

    @Override
    protected byte[] get(String name) throws IOException {
        try (InputStream in = files.open(at(name))) {
            return in.readAllBytes();
        }
    }

    @Override
    protected List<String> contents() throws IOException {
        List<String> names = new ArrayList<>();
        addContents("", names);
        return names;
    }

    private void addContents(String folder, List<String> names) throws IOException {
        for (FileStatus entry : files.listStatus(at(folder))) {
            names.add(folder + entry.getPath().getName());
            if (entry.isDirectory()) {
                addContents(folder + entry.getPath().getName() + "/", names);
            }
        }
    }

    @Override
    protected void configure(ProcessBuilder run) {
        run.environment().remove("HADOOP_CONF_DIR");
    }

    @Override
    protected Store store() {
        return new HdfsStore();
    }
}
