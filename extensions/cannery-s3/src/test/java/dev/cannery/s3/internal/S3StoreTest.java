package dev.cannery.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.file.Store;
import dev.cannery.codegen.testing.FreePorts;
import dev.cannery.codegen.testing.StoreContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

@Tag("slow")
class S3StoreTest extends StoreContract {
    private static Weed weed;

    private String prefix;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        weed = new Weed(data);
    }

    @AfterAll
    static void stop() {
        weed.close();
    }

    @Test
    void takesItsSettingsFromAProfile() throws Exception {
        put("a.csv", ROWS);
        Path profiles = Files.writeString(
                local.resolve("config"), """
                [profile lake]
                aws_access_key_id = reader
                aws_secret_access_key = hunter2
                region = eu-west-1
                endpoint_url = %s
                """.formatted(weed.endpoint.replace("127.0.0.1", "localhost")));
        // Were the profile's endpoint ignored, the request to Amazon would end at this closed port.
        ProcessBuilder run = process(
                root.replace("s3:", "s3a:") + "a.csv",
                "-",
                "-Dhttps.proxyHost=127.0.0.1",
                "-Dhttps.proxyPort=" + FreePorts.one());
        run.environment().keySet().removeAll(List.of("AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
        run.environment().putAll(Map.of("AWS_CONFIG_FILE", profiles.toString(), "AWS_PROFILE", "lake"));
        assertThat(succeeds(run)).isEqualTo(ROWS);
    }

    @Test
    void namesEachCauseAndNoSecret() throws Exception {
        put("a.csv", ROWS);
        String closed = "127.0.0.1:" + FreePorts.one();
        assertThat(fails(process("s3://none/a.csv", "-"))).contains("cannot read s3://none/a.csv: no such bucket");
        assertThat(failsWith("AWS_ACCESS_KEY_ID", "reader")).contains("cannot write " + root + "b.csv: access denied");
        assertThat(failsWith("AWS_ACCESS_KEY_ID", "nobody")).contains("the access key is not known");
        assertThat(failsWith("AWS_SECRET_ACCESS_KEY", "hunter3")).contains("the secret key is not that of");
        assertThat(failsWith("AWS_ACCESS_KEY_ID", "")).contains(root, "no credentials were found");
        assertThat(failsWith("AWS_ENDPOINT_URL", "http://" + closed)).contains(root, "cannot reach " + closed);
        assertThat(fails(process("s3://writer:hunter2@lake/a.csv", "-")))
                .contains("credentials belong in")
                .doesNotContain("hunter");
    }

    private String failsWith(String variable, String value) throws Exception {
        ProcessBuilder run = process(root + "a.csv", root + "b.csv");
        run.environment().put(variable, value);
        String message = fails(run);
        assertThat(message).doesNotContain("hunter");
        return message;
    }

    @Override
    protected String newRoot() {
        prefix = UUID.randomUUID() + "/";
        return "s3://" + Weed.BUCKET + "/" + prefix;
    }

    @Override
    protected void put(String name, byte[] bytes) {
        weed.client.putObject(request -> request.bucket(Weed.BUCKET).key(prefix + name), RequestBody.fromBytes(bytes));
    }

    @Override
    protected byte[] get(String name) {
        return weed.client
                .getObjectAsBytes(request -> request.bucket(Weed.BUCKET).key(prefix + name))
                .asByteArray();
    }

    @Override
    protected List<String> contents() {
        List<String> names = new ArrayList<>();
        weed.client
                .listObjectsV2(request -> request.bucket(Weed.BUCKET).prefix(prefix))
                .contents()
                .forEach(object -> names.add(object.key().substring(prefix.length())));
        weed.client
                .listMultipartUploads(request -> request.bucket(Weed.BUCKET).prefix(prefix))
                .uploads()
                .forEach(upload -> names.add("cannery's upload of " + upload.key()));
        return names;
    }

    @Override
    protected void configure(ProcessBuilder run) {
        Loopback.isolate(run, weed.endpoint);
        run.command().add(1, "-Daws.disableEc2Metadata=true");
    }

    @Override
    protected Store store() {
        return Loopback.store(weed.endpoint);
    }
}
