package dev.cannery.jdbc.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL server, from Debian's package {@code postgresql}. */
public final class PostgresServer extends DatabaseServer {
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root, so root runs it as this user. */
    private static final String UNPRIVILEGED = "nobody";

    private final boolean root = System.getProperty("user.name").equals("root");
    private final String data = "--pgdata=" + folder.resolve("data");

    private PostgresServer(List<String> settings) throws IOException, InterruptedException, SQLException {
        if (root) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        run(command(
                "initdb",
                data,
                "--username=" + USER,
                "--pwfile=" + password,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync"));
        List<String> command = command(
                "postgres",
                "-D",
                folder.resolve("data").toString(),
                "--listen_addresses=" + HOST,
                "--port=" + port(),
                "--unix_socket_directories=",
                "--fsync=off");
        settings.forEach(setting -> command.add("--" + setting));
        serve(command, url("postgres"));
        try (Connection connection = DriverManager.getConnection(url("postgres"), USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + DATABASE);
        }
    }

    /** Starts a server, with any further settings, each as {@code name=value}. */
    public static PostgresServer start(String... settings) throws IOException, InterruptedException, SQLException {
        return new PostgresServer(List.of(settings));
    }

    /** Starts a server whose log can be decoded, for change capture. */
    public static PostgresServer startWithLogicalLog() throws IOException, InterruptedException, SQLException {
        return start("wal_level=logical");
    }

    private List<String> command(String name, String... arguments) throws IOException {
        List<Path> folders = List.of();
        if (Files.isDirectory(DEBIAN_VERSIONS)) {
            try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
                folders = versions.map(version -> version.resolve("bin"))
                        .sorted(Comparator.reverseOrder())
                        .toList();
            }
        }
        List<String> command = new ArrayList<>();
        if (root) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        command.add(program(name, folders, "postgresql"));
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public String url() {
        return url(DATABASE);
    }

    private String url(String database) {
        return "jdbc:postgresql://" + HOST + ":" + port() + "/" + database;
    }

    @Override
    public void dropConnections() throws SQLException {
        execute("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '" + DATABASE + "'"
                + " AND pid <> pg_backend_pid()");
    }

    @Override
    void shutDown(Process server) throws IOException, InterruptedException {
        halt(server);
    }

    @Override
    void halt(Process server) throws IOException, InterruptedException {
        if (server.isAlive()) {
            run(command("pg_ctl", "stop", data, "--mode=immediate"));
        }
    }
}
