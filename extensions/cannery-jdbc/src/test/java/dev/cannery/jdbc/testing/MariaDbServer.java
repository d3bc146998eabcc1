package dev.cannery.jdbc.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A MariaDB server, from Debian's package {@code mariadb-server}. */
public final class MariaDbServer extends DatabaseServer {
    private static final List<Path> FOLDERS = List.of(Path.of("/usr/sbin"));

    private MariaDbServer(List<String> options) throws IOException, InterruptedException {
        List<String> common = List.of(
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--skip-name-resolve");
        List<String> install = new ArrayList<>(List.of(program("mariadb-install-db", FOLDERS, "mariadb-server")));
        install.addAll(common);
        install.add("--skip-test-db");
        run(install);

        String account = "'" + USER + "'@'" + HOST + "'";
        Path setup = Files.write(
                folder.resolve("setup.sql"),
                List.of(
                        "CREATE DATABASE IF NOT EXISTS " + DATABASE + ";",
                        "CREATE USER IF NOT EXISTS " + account + " IDENTIFIED BY '" + PASSWORD + "';",
                        "GRANT ALL ON *.* TO " + account + " WITH GRANT OPTION;"));
        List<String> command = new ArrayList<>(List.of(program("mariadbd", FOLDERS, "mariadb-server")));
        command.addAll(common);
        command.addAll(List.of(
                "--bind-address=" + HOST,
                "--port=" + port(),
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + setup,
                "--character-set-server=utf8mb4",
                "--innodb-flush-log-at-trx-commit=0"));
        command.addAll(options);
        serve(command, url());
    }

    /** Starts a server, with any further options of {@code mariadbd}. */
    public static MariaDbServer start(String... options) throws IOException, InterruptedException {
        return new MariaDbServer(List.of(options));
    }

    /** Starts a server that logs whole rows, for change capture. */
    public static MariaDbServer startWithBinlog() throws IOException, InterruptedException {
        return start("--log-bin=binlog", "--binlog-format=ROW", "--binlog-row-image=FULL", "--server-id=1");
    }

    @Override
    public String url() {
        return "jdbc:mariadb://" + HOST + ":" + port() + "/" + DATABASE;
    }

    @Override
    public void dropConnections() throws SQLException {
        String others = "SELECT id FROM information_schema.processlist WHERE user = '" + USER + "'"
                + " AND id <> CONNECTION_ID()";
        for (String id : query(others)) {
            // 1094: the session has ended by itself in the meantime.
            execute("BEGIN NOT ATOMIC DECLARE CONTINUE HANDLER FOR 1094 BEGIN END; KILL " + id + "; END");
        }
    }

    @Override
    void halt(Process server) {
        server.destroyForcibly();
    }
}
