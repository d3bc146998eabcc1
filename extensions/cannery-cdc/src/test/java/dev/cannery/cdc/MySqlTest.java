package dev.cannery.cdc;

import dev.cannery.codegen.testing.Running;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MySqlServer;
import org.junit.jupiter.api.Test;

/** The server lets its user in only with TLS, so every test here shows that the log's connection has it. */
class MySqlTest extends BinlogContract {
    @Override
    DatabaseServer startServer() throws Exception {
        return MySqlServer.start();
    }

    @Override
    String resetLog() {
        return "RESET BINARY LOGS AND GTIDS";
    }

    @Test
    void checksTheServersCertificateIfTheUrlDoes() throws Exception {
        create("secure", PAIR);
        server.execute("INSERT INTO secure VALUES (1, 1)");
        String url = server.url().replace("mysql", "mariadb") + "?sslMode=verify-ca&serverSslCert="
                + ((MySqlServer) server).authority();
        try (Running run =
                start(build("sources: [{name: log, cdc: {url: '" + url + "', LOGIN, tables: secure}}]\n" + COPY))) {
            awaitQuiet(run, "secure");
            run.stop();
        }
    }
}
