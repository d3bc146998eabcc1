package dev.cannery.ai;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cannery.ai.internal.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A stand-in for a model's server, on loopback. Its replies have the forms of OpenAI's API; a test says which to give. */
final class ScriptedServer implements AutoCloseable {
    static {
        // Else the body waits for the headers to be acknowledged, which adds 40 ms to a reply.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    final List<Request> requests = Collections.synchronizedList(new ArrayList<>());
    final AtomicInteger mostAtOnce = new AtomicInteger();
    volatile Script script;

    private final AtomicInteger atOnce = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    interface Script {
        Reply reply(Request request) throws InterruptedException;
    }

    record Request(String target, String authorization, JsonNode body, long nanos) {
        String message(int index) {
            return body.path("messages").path(index).path("content").asText();
        }

        /** The column {@code text} of the row that a chat request is about. */
        String text() {
            return Json.parse(message(1)).path("text").asText();
        }

        List<String> inputs() {
            return body.path("input").valueStream().map(JsonNode::asText).toList();
        }
    }

    record Reply(int status, String body, Map<String, String> headers) {
        static final Reply HANG_UP = new Reply(0, "", Map.of());

        static Reply completion(String content, String refusal, String finishReason) {
            ObjectNode body = Json.object().put("id", "chatcmpl-1").put("object", "chat.completion");
            body.putArray("choices")
                    .addObject()
                    .put("index", 0)
                    .put("finish_reason", finishReason)
                    .putObject("message")
                    .put("role", "assistant")
                    .put("content", content)
                    .put("refusal", refusal);
            body.putObject("usage")
                    .put("prompt_tokens", 30)
                    .put("completion_tokens", 7)
                    .put("total_tokens", 37);
            return new Reply(200, body.toString(), Map.of());
        }

        static Reply saying(String content) {
            return completion(content, null, "stop");
        }

        static Reply answer(String text) {
            return saying(Json.object().put("answer", text).toString());
        }

        static Reply label(String label, String rationale, double confidence, boolean unsure) {
            return saying(Json.object()
                    .put("rationale", rationale)
                    .put("answer", label)
                    .put("confidence", confidence)
                    .put("unsure", unsure)
                    .toString());
        }

        /** For each text its length and 0.1, last text first. */
        static Reply vectors(List<String> texts) {
            ObjectNode body = Json.object().put("object", "list");
            ArrayNode data = body.putArray("data");
            for (int i = texts.size() - 1; i >= 0; i--) {
                data.addObject()
                        .put("object", "embedding")
                        .put("index", i)
                        .putArray("embedding")
                        .add(texts.get(i).length())
                        .add(0.1);
            }
            body.putObject("usage").put("prompt_tokens", texts.size());
            return new Reply(200, body.toString(), Map.of());
        }

        static Reply error(int status, String code, String message) {
            ObjectNode body = Json.object();
            body.putObject("error")
                    .put("message", message)
                    .put("type", "invalid_request_error")
                    .put("code", code);
            return new Reply(status, body.toString(), Map.of());
        }

        Reply reading(long tokens) {
            ObjectNode counted = (ObjectNode) Json.parse(body);
            counted.putObject("usage").put("prompt_tokens", tokens);
            return new Reply(status, counted.toString(), headers);
        }

        Reply retryAfter(String value) {
            return new Reply(status, body, Map.of("Retry-After", value));
        }

        Reply after(long millis) throws InterruptedException {
            Thread.sleep(millis);
            return this;
        }
    }

    ScriptedServer() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** Gives these replies in turn, and the last one from then on. */
    void replies(Reply... replies) {
        AtomicInteger next = new AtomicInteger();
        script = request -> replies[Math.min(next.getAndIncrement(), replies.length - 1)];
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)),
                    System.nanoTime());
            requests.add(request);
            mostAtOnce.accumulateAndGet(atOnce.incrementAndGet(), Math::max);
            Reply reply = script.reply(request);
            atOnce.decrementAndGet();
            if (reply.status() != 0) {
                byte[] body = reply.body().getBytes(UTF_8);
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
