package dev.cannery.ai.internal.http;

import dev.cannery.api.run.Setting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** A model on a server, and how to treat that server. The components are the options of the same names. */
public record ModelService(Setting endpoint, Setting model, Optional<Setting> apiKey, RequestOptions requests) {

    /**
     * The address of a route under a base URL, whose query it keeps.
     *
     * @throws IllegalArgumentException with a message that does not repeat the URL
     */
    public static URI address(String endpoint, String route) {
        URI base;
        try {
            base = new URI(endpoint);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("endpoint is not a URL: " + e.getReason(), e);
        }
        if (base.getHost() == null || !String.valueOf(base.getScheme()).matches("(?i)https?")) {
            throw new IllegalArgumentException("endpoint must start with http:// or https:// and a host");
        }
        if (base.getRawUserInfo() != null) {
            throw new IllegalArgumentException("endpoint holds a user or a password, which belongs in api_key");
        }
        String path = base.getRawPath().replaceFirst("/+$", "");
        if (path.endsWith("/chat/completions") || path.endsWith("/embeddings")) {
            throw new IllegalArgumentException("endpoint must be a base URL, without /chat/completions or /embeddings");
        }
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        return URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + "/" + route + query);
    }
}
