package dev.cannery.s3.internal;

import dev.cannery.codegen.testing.FreePorts;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** SeaweedFS on loopback. Its program is the one that the variable {@code WEED} names, or {@code weed} on the PATH. */
final class Weed implements AutoCloseable {
    static final String KEY = "writer";
    static final String SECRET = "hunter2";
    static final String BUCKET = "lake";

    final String endpoint;
    final S3Client client;
    private final Process process;

    Weed(Path folder) throws Exception {
        Path identities = Files.writeString(folder.resolve("s3.json"), """
                {"identities": [
                  {"name": "writer", "credentials": [{"accessKey": "writer", "secretKey": "hunter2"}],
                   "actions": ["Admin", "Read", "List", "Write"]},
                  {"name": "reader", "credentials": [{"accessKey": "reader", "secretKey": "hunter2"}],
                   "actions": ["Read", "List"]}]}
                """);
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("WEED", "weed"),
                "server",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=" + folder.resolve("filer.sock"),
                "-s3",
                "-s3.config=" + identities,
                "-s3.localSocket=" + folder.resolve("s3.sock"),
                "-s3.port.iceberg=0"));
        int[] ports = FreePorts.several(8);
        int next = 0;
        for (String server : List.of("s3", "master", "volume", "filer")) {
            command.add("-" + server + ".port=" + ports[next++]);
            command.add("-" + server + ".port.grpc=" + ports[next++]);
        }
        endpoint = "http://127.0.0.1:" + ports[0];
        client = S3Client.builder()
                .endpointOverride(URI.create(endpoint))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .credentialsProvider(() -> AwsBasicCredentials.create(KEY, SECRET))
                .build();
        Path log = folder.resolve("weed.log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        Loopback.isolate(builder, endpoint);
        builder.environment().keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        for (int attempt = 0; !isReady(); attempt++) {
            if (attempt == 200 || !process.isAlive()) {
                close();
                throw new IllegalStateException("SeaweedFS did not start: " + Files.readString(log));
            }
            Thread.sleep(200);
        }
    }

    private boolean isReady() {
        try {
            if (client.listBuckets().buckets().isEmpty()) {
                client.createBucket(request -> request.bucket(BUCKET));
            }
            client.putObject(request -> request.bucket(BUCKET).key("ready"), RequestBody.fromString("yes"));
            return true;
        } catch (SdkException e) {
            return false;
        }
    }

    @Override
    public void close() {
        client.close();
        process.destroyForcibly().onExit().join();
    }
}
