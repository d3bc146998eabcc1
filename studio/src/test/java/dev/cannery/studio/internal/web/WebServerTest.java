package dev.cannery.studio.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Over a plain socket, since the JDK's client will not send a Host of the caller's choice. */
@Timeout(30)
class WebServerTest {
    private final AtomicInteger calls = new AtomicInteger();
    private WebServer server;
    private String host;
    private String token;

    @BeforeEach
    void start() throws IOException {
        server = new WebServer(Page.studio(Map.of()), Map.of("/call", request -> calls.incrementAndGet()), 0);
        host = server.url().getAuthority();
        token = "?" + server.url().getQuery();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private String send(String request, String hostHeader, String origin, String body) throws IOException {
        try (Socket socket =
                new Socket(server.address().getAddress(), server.address().getPort())) {
            String headers = "Host: " + hostHeader + (origin == null ? "" : "\r\nOrigin: " + origin);
            socket.getOutputStream()
                    .write("%s HTTP/1.1\r\n%s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s"
                            .formatted(request, headers, body.length(), body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String post(String target, String body) throws IOException {
        return send("POST " + target, host, "http://" + host, body);
    }

    @Test
    void servesItsPageOnLoopbackUnderAStrictPolicy() throws IOException {
        assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
        assertThat(send("GET /" + token, host, null, "").split("\r\n\r\n", 2)[0])
                .contains(
                        " 200 ",
                        "default-src 'none'; script-src 'sha256-",
                        "connect-src 'self'",
                        "frame-ancestors 'none'",
                        "nosniff")
                .doesNotContain("unsafe", "Access-control");
        assertThat(post("/call" + token, "{}")).contains(" 200 ").endsWith("1");
    }

    @Test
    void demandsItsOwnToken() throws IOException {
        try (WebServer other = new WebServer(Page.studio(Map.of()), Map.of(), 0)) {
            for (String wrong : List.of(
                    "",
                    "?token=",
                    token.substring(0, token.length() - 1),
                    "?" + other.url().getQuery())) {
                assertThat(send("GET /" + wrong, host, null, "")).startsWith("HTTP/1.1 403");
                assertThat(post("/call" + wrong, "{}")).startsWith("HTTP/1.1 403");
            }
        }
        assertThat(calls).hasValue(0);
    }

    @Test
    void refusesAnotherHostOrOrigin() throws IOException {
        String rebound = "other.invalid:" + server.address().getPort();
        assertThat(send("GET /" + token, rebound, null, "")).startsWith("HTTP/1.1 403");
        assertThat(send("POST /call" + token, rebound, "http://" + rebound, "{}"))
                .startsWith("HTTP/1.1 403");
        assertThat(send("GET /" + token, host, "http://other.invalid", "")).startsWith("HTTP/1.1 403");
        for (String origin : Arrays.asList(null, "null", "http://other.invalid", "http://127.0.0.1")) {
            assertThat(send("POST /call" + token, host, origin, "{}")).startsWith("HTTP/1.1 403");
        }
        assertThat(calls).hasValue(0);
    }

    @Test
    void refusesWhatIsNoCall() throws IOException {
        assertThat(post("/call" + token, " ".repeat(WebServer.MOST_BODY_BYTES + 1)))
                .startsWith("HTTP/1.1 413");
        assertThat(post("/call" + token, "{")).startsWith("HTTP/1.1 400");
        assertThat(send("GET /call" + token, host, null, "")).startsWith("HTTP/1.1 404");
        assertThat(send("GET /../pom.xml" + token, host, null, "")).startsWith("HTTP/1.1 404");
        assertThat(calls).hasValue(0);
    }
}
