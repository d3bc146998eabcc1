package dev.cannery.hdfs.internal;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Objects;
import org.apache.hadoop.net.ConnectTimeoutException;

/** Puts Hadoop's faults, some unchecked and many with the server's stack trace in their message, on one line. */
final class HadoopCalls {
    private HadoopCalls() {}

    interface Query<T> {
        T get() throws IOException;
    }

    interface Command {
        void run() throws IOException;
    }

    static <T> T get(Query<T> query) throws IOException {
        try {
            return query.get();
        } catch (IOException | RuntimeException e) {
            throw new IOException(reason(e), e);
        }
    }

    static void run(Command command) throws IOException {
        get(() -> {
            command.run();
            return true;
        });
    }

    private static String reason(Exception fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof UnknownHostException) {
            return "unknown host or name service " + firstLine(root);
        } else if (root instanceof ConnectException
                || root instanceof NoRouteToHostException
                || root instanceof ConnectTimeoutException) {
            return "cannot reach the cluster: " + firstLine(root);
        }
        return firstLine(fault);
    }

    private static String firstLine(Throwable fault) {
        return Objects.requireNonNullElse(fault.getMessage(), fault.toString())
                .lines()
                .findFirst()
                .orElse("");
    }
}
