package dev.cannery.internal.file;

/**
 * A remote path, {@code scheme://authority/name}. It is no URI: every character of the name stands for itself.
 *
 * @param authority a bucket, or a host and its port
 */
public record RemotePath(String authority, String name) {
    public static RemotePath of(String path) {
        int start = path.indexOf("://") + "://".length();
        int slash = path.indexOf('/', start);
        return slash < 0
                ? new RemotePath(path.substring(start), "")
                : new RemotePath(path.substring(start, slash), path.substring(slash + 1));
    }
}
