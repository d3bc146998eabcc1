package dev.cannery.codegen.internal.check.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cannery.api.plan.CatalogException;
import dev.cannery.api.plan.CatalogException.Reason;
import dev.cannery.codegen.internal.check.lock.LockedTable;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes Gravitino's load-table call. */
public final class GravitinoClient {
    private static final String MEDIA_TYPE = "application/vnd.gravitino.v1+json";
    private static final int ATTEMPTS = 3;
    private static final int MOST_REDIRECTS = 5;
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Optional<String> authorization;
    private final Duration timeout;

    /**
     * @param authorization the value of the header of that name
     * @param timeout how long one request may take, body and all
     */
    public GravitinoClient(Optional<String> authorization, Duration timeout) {
        this.authorization = authorization;
        this.timeout = timeout;
    }

    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    public static String bearer(String token) {
        return "Bearer " + token.strip();
    }

    public LockedTable load(TableUrl url) throws CatalogException {
        HttpResponse<String> response = get(url.uri());
        JsonNode body = parse(response.body());
        int status = response.statusCode();
        if (status != 200) {
            String message = body.path("message").asText().lines().findFirst().orElse("");
            if (message.isEmpty() && (status == 401 || status == 403)) {
                message = "check the credentials under 'auth'";
            }
            throw new CatalogException(
                    isPassing(status) ? Reason.UNREACHABLE : Reason.REFUSED,
                    "Gravitino answered " + status + " for " + url.table() + (message.isEmpty() ? "" : ": " + message));
        }
        if (body.path("table").path("columns").isEmpty()) {
            throw new CatalogException(
                    Reason.REFUSED, "the answer for " + url.table() + " is not a Gravitino table with columns");
        }
        return GravitinoTables.read(body.path("table"));
    }

    private static JsonNode parse(String body) {
        try {
            return MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance(); // A proxy's page, say: the status must speak for itself.
        }
    }

    private static boolean isPassing(int status) {
        return status >= 500 || status == 429;
    }

    private HttpResponse<String> get(URI uri) throws CatalogException {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        String unreachable = "cannot reach Gravitino at " + uri.getAuthority() + ": ";
        try {
            HttpResponse<String> response = follow(client, uri);
            for (int attempt = 1; attempt < ATTEMPTS && isPassing(response.statusCode()); attempt++) {
                Thread.sleep(FIRST_PAUSE_MILLIS * attempt * attempt);
                response = follow(client, uri);
            }
            return response;
        } catch (TimeoutException e) {
            throw new CatalogException(Reason.UNREACHABLE, unreachable + "no answer in " + timeout.toSeconds() + " s");
        } catch (ExecutionException e) {
            throw new CatalogException(
                    Reason.UNREACHABLE,
                    unreachable + (e.getCause() instanceof ConnectException ? "no connection" : e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CatalogException(Reason.REFUSED, unreachable + "the build was interrupted");
        }
    }

    /** Follows redirects itself, so that the credentials go to no server but the one that they were written for. */
    private HttpResponse<String> follow(HttpClient client, URI start)
            throws CatalogException, ExecutionException, InterruptedException, TimeoutException {
        URI uri = start;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpResponse<String> response = send(client, uri, isSameServer(uri, start));
            Optional<String> location = response.headers().firstValue("Location");
            if (response.statusCode() / 100 != 3 || location.isEmpty()) {
                return response;
            }
            try {
                uri = uri.resolve(new URI(location.get()));
            } catch (URISyntaxException e) {
                break;
            }
            if (!TableUrl.isHttp(uri)) {
                break;
            }
        }
        throw new CatalogException(Reason.REFUSED, "the redirects from " + start.getAuthority() + " lead nowhere");
    }

    private HttpResponse<String> send(HttpClient client, URI uri, boolean trusted)
            throws CatalogException, ExecutionException, InterruptedException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).header("Accept", MEDIA_TYPE);
        if (trusted && authorization.isPresent()) {
            try {
                request.header("Authorization", authorization.get());
            } catch (IllegalArgumentException e) {
                throw new CatalogException(Reason.REFUSED, "the token holds a character that a header cannot");
            }
        }
        CompletableFuture<HttpResponse<String>> response =
                client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            response.cancel(true);
        }
    }

    private static boolean isSameServer(URI one, URI other) {
        return one.getScheme().equalsIgnoreCase(other.getScheme())
                && one.getHost().equalsIgnoreCase(other.getHost())
                && one.getPort() == other.getPort();
    }
}
