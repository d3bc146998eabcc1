package dev.cannery.studio.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.cannery.studio.internal.edit.RefusedRequest;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;

/** Lets in only the page that was opened from the start-up URL. Whoever gets in can run code as the user. */
final class Guard {
    private static final int TOKEN_BYTES = 24;

    private final List<String> hosts;
    private final String query;

    Guard(int port) {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        this.hosts = List.of("127.0.0.1:" + port, "localhost:" + port);
        this.query = "token=" + HexFormat.of().formatHex(token);
    }

    URI url() {
        return URI.create("http://" + hosts.get(0) + "/?" + query);
    }

    /** The host stops a name that was rebound to loopback, and the origin another site's request. */
    void check(HttpExchange exchange) {
        List<String> host = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        List<String> origin = exchange.getRequestHeaders().getOrDefault("Origin", List.of());
        String given = String.valueOf(exchange.getRequestURI().getRawQuery());
        if (host.size() != 1 || !hosts.contains(host.get(0))) {
            throw new RefusedRequest(
                    RefusedRequest.FORBIDDEN, "the studio answers only as " + String.join(" or ", hosts));
        }
        boolean navigation = origin.isEmpty() && exchange.getRequestMethod().equals("GET");
        if (!navigation && !origin.equals(List.of("http://" + host.get(0)))) {
            throw new RefusedRequest(RefusedRequest.FORBIDDEN, "the studio answers only its own page");
        }
        if (!MessageDigest.isEqual(query.getBytes(UTF_8), given.getBytes(UTF_8))) {
            throw new RefusedRequest(
                    RefusedRequest.FORBIDDEN, "open the address that the studio printed, with its token");
        }
    }
}
