package dev.cannery.jdbc.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A MySQL server with its binary log on, from conda-forge's package {@code mysql-server}: the program that the variable
 * {@code MYSQLD} names. Its user must connect with TLS.
 */
public final class MySqlServer extends DatabaseServer {
    private MySqlServer() throws IOException, InterruptedException {
        String program = System.getenv("MYSQLD");
        if (program == null) {
            throw new IllegalStateException(
                    "MYSQLD is not set: install conda-forge's mysql-server, and name its bin/mysqld");
        }
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name")));
        run(Stream.concat(command.stream(), Stream.of("--initialize-insecure")).toList());
        String account = "'" + USER + "'@'" + HOST + "'";
        Path setup = Files.write(
                folder.resolve("setup.sql"),
                List.of(
                        "CREATE DATABASE IF NOT EXISTS " + DATABASE + ";",
                        "CREATE USER IF NOT EXISTS " + account + " IDENTIFIED BY '" + PASSWORD + "' REQUIRE SSL;",
                        "GRANT ALL ON *.* TO " + account + " WITH GRANT OPTION;"));
        command.addAll(List.of(
                "--bind-address=" + HOST,
                "--port=" + port(),
                "--socket=" + folder.resolve("socket"),
                "--mysqlx=OFF",
                "--skip-name-resolve",
                "--init-file=" + setup,
                "--performance-schema=OFF",
                "--gtid-mode=OFF",
                "--enforce-gtid-consistency=OFF",
                "--innodb-flush-log-at-trx-commit=0",
                "--sync-binlog=0"));
        serve(command, url());
    }

    public static MySqlServer start() throws IOException, InterruptedException {
        return new MySqlServer();
    }

    /** The certificate of the authority that the server has made for itself. */
    public Path authority() {
        return folder.resolve("data/ca.pem");
    }

    @Override
    public String url() {
        return "jdbc:mysql://" + HOST + ":" + port() + "/" + DATABASE;
    }

    @Override
    public void dropConnections() throws SQLException {
        for (String id : query("SELECT id FROM information_schema.processlist WHERE user = '" + USER
                + "' AND id <> CONNECTION_ID()")) {
            try {
                execute("KILL " + id);
            } catch (SQLException e) {
                if (e.getErrorCode() != 1094) { // The session has ended by itself in the meantime.
                    throw e;
                }
            }
        }
    }

    @Override
    void halt(Process server) {
        server.destroyForcibly();
    }
}
