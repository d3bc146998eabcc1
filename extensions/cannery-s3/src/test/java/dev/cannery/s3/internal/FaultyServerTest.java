package dev.cannery.s3.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.cannery.api.file.PendingFile;
import dev.cannery.internal.file.FileSystem;
import dev.cannery.internal.file.RemoteFileSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Answers that a sound server cannot be made to give. The object is always ten bytes long. */
@Timeout(60)
class FaultyServerTest {
    private static final String PATH = "s3://lake/a.csv";

    private final List<String> requests = Collections.synchronizedList(new ArrayList<>());
    private HttpServer server;
    private FileSystem store;

    @AfterEach
    void stop() throws IOException {
        store.close();
        server.stop(0);
    }

    @Test
    void aShortBodyIsAskedForAgain() throws IOException {
        serve(exchange -> range(exchange, "first", "0-9", requests.size() == 2 ? "0123" : "0123456789"));
        assertThat(read()).isEqualTo("0123456789");
        assertThat(requests).containsExactly("HEAD", "GET", "GET");
    }

    @Test
    void aBodyThatStaysShortIsAFault() throws IOException {
        serve(exchange -> range(exchange, "first", "0-9", "0123"));
        assertThatThrownBy(this::read).hasMessageEndingWith("its answer ended after 4 of 10 bytes");
    }

    @Test
    void anotherVersionIsRefusedThoughTheServerSendsIt() throws IOException {
        serve(exchange -> range(exchange, "second", "0-9", "0123456789"));
        assertThatThrownBy(this::read).hasMessageContaining("changed");
    }

    @Test
    void anotherRangeIsRefused() throws IOException {
        serve(exchange -> range(exchange, "first", "10-19", "0123456789"));
        assertThatThrownBy(this::read).hasMessageContaining("did not send the range");
    }

    @Test
    void aRefusedPartIsNeverPublished() throws IOException {
        serve(exchange -> {
            switch (exchange.getRequestMethod()) {
                case "POST" -> answer(exchange, 200, "<Result><UploadId>1</UploadId></Result>");
                case "PUT" -> answer(exchange, 400, "<Error><Code>BadDigest</Code></Error>");
                default -> exchange.sendResponseHeaders(204, -1);
            }
        });
        PendingFile draft = store.create(null, PATH);
        OutputStream out = draft.open();
        out.write(1);
        assertThatThrownBy(out::close).hasMessageContaining("BadDigest");
        assertThatThrownBy(draft::publish).hasMessage("not all of its parts were sent");
        draft.discard();
        assertThat(requests).containsOnlyOnce("POST").endsWith("DELETE");
    }

    private String read() throws IOException {
        try (InputStream in = store.find(null, PATH).get(0).open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void serve(HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/lake/a.csv", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                requests.add(exchange.getRequestMethod());
                if (exchange.getRequestMethod().equals("HEAD")) {
                    exchange.getResponseHeaders().add("Content-Length", "10");
                    exchange.getResponseHeaders().add("ETag", "\"first\"");
                    exchange.sendResponseHeaders(200, -1);
                } else {
                    handler.handle(exchange);
                }
            }
        });
        server.start();
        store = new RemoteFileSystem(
                Loopback.store("http://127.0.0.1:" + server.getAddress().getPort()));
    }

    private static void range(HttpExchange exchange, String tag, String range, String body) throws IOException {
        exchange.getResponseHeaders().add("ETag", '"' + tag + '"');
        exchange.getResponseHeaders().add("Content-Range", "bytes " + range + "/10");
        answer(exchange, 206, body);
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
}
