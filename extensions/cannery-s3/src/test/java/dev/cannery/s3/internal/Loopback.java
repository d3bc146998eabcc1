package dev.cannery.s3.internal;

import java.nio.file.Path;
import java.util.Map;

/** Points the SDK at a test's server, and away from Amazon, the metadata address and the developer's own account. */
final class Loopback {
    private static final String NO_FILE =
            Path.of("target", "no-such-profile").toAbsolutePath().toString();

    private Loopback() {}

    static void isolate(ProcessBuilder process, String endpoint) {
        Map<String, String> environment = process.environment();
        environment.keySet().removeIf(name -> name.matches("(?i)AWS_.*|.*_PROXY"));
        environment.putAll(Map.of(
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_CONFIG_FILE",
                NO_FILE,
                "AWS_SHARED_CREDENTIALS_FILE",
                NO_FILE,
                "AWS_ENDPOINT_URL",
                endpoint,
                "AWS_ACCESS_KEY_ID",
                Weed.KEY,
                "AWS_SECRET_ACCESS_KEY",
                Weed.SECRET));
    }

    /** A store in this JVM. Properties outrank the environment. */
    static S3Store store(String endpoint) {
        Map.of(
                        "aws.disableEc2Metadata", "true",
                        "aws.configFile", NO_FILE,
                        "aws.sharedCredentialsFile", NO_FILE,
                        "aws.endpointUrlS3", endpoint,
                        "aws.endpointUrl", endpoint,
                        "aws.accessKeyId", Weed.KEY,
                        "aws.secretAccessKey", Weed.SECRET)
                .forEach(System::setProperty);
        return new S3Store();
    }
}
