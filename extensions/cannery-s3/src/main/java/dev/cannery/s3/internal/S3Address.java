package dev.cannery.s3.internal;

/**
 * A path, {@code s3://bucket/key}. It is no URI: every character of the key stands for itself.
 */
record S3Address(String bucket, String key) {
    static S3Address of(String path) {
        int start = path.indexOf("://") + "://".length();
        int slash = path.indexOf('/', start);
        return slash < 0
                ? new S3Address(path.substring(start), "")
                : new S3Address(path.substring(start, slash), path.substring(slash + 1));
    }
}
