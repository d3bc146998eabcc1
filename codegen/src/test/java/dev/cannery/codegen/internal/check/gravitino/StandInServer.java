package dev.cannery.codegen.internal.check.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Gravitino on a loopback port, and keeps what it was asked. */
final class StandInServer implements AutoCloseable {
    static final String PATH = "/api/metalakes/lake/catalogs/db/schemas/shop/tables/users";

    final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    volatile HttpHandler handler = exchange -> reply(exchange, 404, "");

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);

    StandInServer() throws IOException {
        server.createContext("/", exchange -> {
            requests.add(exchange);
            handler.handle(exchange);
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + PATH;
    }

    /** Serves a table, whose members are written with single quotes. */
    void serve(String members) {
        String body = ("{'code':0,'table':{'name':'users'," + members + "}}").replace('\'', '"');
        handler = exchange -> reply(exchange, 200, body);
    }

    static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
