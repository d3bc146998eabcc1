package dev.cannery.codegen.internal.check.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address of a table in Gravitino.
 *
 * @param table the table's full name, from its metalake down
 */
public record TableUrl(URI uri, String table) {
    private static final Pattern PATH =
            Pattern.compile("/api/metalakes/([^/]+)/catalogs/([^/]+)/schemas/([^/]+)/tables/([^/?#]+)/?$");

    /** A percent sign that starts no escape, or a character that a URL cannot hold. */
    private static final Pattern UNESCAPED = Pattern.compile("%(?!\\p{XDigit}{2})|[^!-~]|[\"<>\\\\^`{|}]");

    /** The table that a URL names, whatever stands for its server. */
    public static Optional<String> tableOf(String url) {
        Matcher path = PATH.matcher(url);
        return path.find()
                ? Optional.of(String.join(".", path.group(1), path.group(2), path.group(3), path.group(4)))
                : Optional.empty();
    }

    /** @throws IllegalArgumentException with a message that does not repeat the URL, which may hold a password */
    public static TableUrl parse(String url) {
        String table = tableOf(url)
                .orElseThrow(() -> new IllegalArgumentException(
                        "a table's URL ends in /api/metalakes/M/catalogs/C/schemas/S/tables/T"));
        URI uri;
        try {
            uri = new URI(UNESCAPED.matcher(url).replaceAll(found -> HexFormat.of()
                    .withPrefix("%")
                    .withUpperCase()
                    .formatHex(found.group().getBytes(UTF_8))));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("this is not a URL: " + e.getReason());
        }
        if (uri.getRawAuthority() != null && uri.getRawAuthority().contains("@")) {
            throw new IllegalArgumentException("credentials belong under 'auth', not in the URL");
        }
        if (!isHttp(uri)) {
            throw new IllegalArgumentException("a table's URL starts with http:// or https:// and a host");
        }
        return new TableUrl(uri, table);
    }

    static boolean isHttp(URI uri) {
        return uri.getHost() != null
                && ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()));
    }
}
