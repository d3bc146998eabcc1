package dev.cannery.jdbc.testing;

import dev.cannery.codegen.internal.java.Folders;
import dev.cannery.codegen.testing.FreePorts;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A real database server for tests, in a temporary folder and on a free loopback port. It has one empty database,
 * {@link #DATABASE}, and one user who may do everything. The driver is the calling module's test dependency.
 */
public abstract class DatabaseServer implements AutoCloseable {
    public static final String HOST = "127.0.0.1";
    public static final String DATABASE = "shop";
    public static final String USER = "cannery";
    public static final String PASSWORD = "tin-opener-4711";

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    final Path folder;
    private final int port;
    private final Thread stopOnExit = new Thread(this::stop);
    private Process process;
    private List<String> serving;

    DatabaseServer() throws IOException {
        folder = Files.createTempDirectory("cannery-db");
        port = FreePorts.one();
        Runtime.getRuntime().addShutdownHook(stopOnExit);
    }

    public final int port() {
        return port;
    }

    /** The JDBC URL of {@link #DATABASE}, without credentials. */
    public abstract String url();

    /** Ends every other session of {@link #USER}, as a restart or a broken network would. */
    public abstract void dropConnections() throws SQLException;

    public final Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), USER, PASSWORD);
    }

    /** Runs statements in one session, committing each. */
    public final void execute(String... statements) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** A query's rows, each as its values' text joined by {@code |}, with {@code NULL} for null. */
    public final List<String> query(String sql) throws SQLException {
        try (Connection connection = connect()) {
            return query(connection, sql);
        }
    }

    /** As {@link #query(String)}, on any database. */
    public static List<String> query(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    /** The first of these folders that holds a program, else the one on the {@code PATH} that does. */
    static String program(String name, List<Path> folders, String debianPackage) {
        return Stream.concat(
                        folders.stream(),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of))
                .map(candidate -> candidate.resolve(name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is missing: install " + debianPackage))
                .toString();
    }

    final void run(List<String> command) throws IOException, InterruptedException {
        if (launch(command).waitFor() != 0) {
            throw new IllegalStateException(command + " failed:\n" + log());
        }
    }

    /** Starts the server, and waits until it takes connections at a URL. */
    final void serve(List<String> command, String url) throws IOException, InterruptedException {
        serving = command;
        process = launch(command);
        long start = System.nanoTime();
        while (true) {
            try {
                DriverManager.getConnection(url, USER, PASSWORD).close();
                return;
            } catch (SQLException notYet) {
                if (!process.isAlive() || System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw new IllegalStateException("the server did not start:\n" + log(), notYet);
                }
                Thread.sleep(100);
            }
        }
    }

    /** Shuts the server down, and starts it again on the same port and data. */
    public final void restart() throws IOException, InterruptedException {
        shutDown(process);
        process.waitFor();
        serve(serving, url());
    }

    /** Ends the server so that it loses no commit. */
    void shutDown(Process server) throws IOException, InterruptedException {
        server.destroy();
    }

    private Process launch(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    /** Ends the server without waiting for its clients. */
    abstract void halt(Process server) throws IOException, InterruptedException;

    private void stop() {
        try {
            if (process != null) {
                halt(process);
                process.waitFor();
            }
            Folders.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public final void close() {
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
        stop();
    }
}
