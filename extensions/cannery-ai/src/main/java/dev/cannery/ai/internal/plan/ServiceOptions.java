package dev.cannery.ai.internal.plan;

import dev.cannery.api.run.Setting;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The options that every transform with an endpoint has, and their descriptions. */
interface ServiceOptions {
    String ENDPOINT = "The base URL of a server that speaks the OpenAI protocol, such as `http://127.0.0.1:11434/v1`.";
    String MODEL = "The model's name on the server.";
    String API_KEY = "Sent as a bearer token.";
    String FIELDS = "The columns that the model reads. No others leave the machine.";
    String REVIEW_BELOW = "A confidence below this marks the row for review.";
    String PARAMETERS = "Further members of each request, such as `{temperature: 0}`. A value is JSON, or else text.";
    String CONCURRENCY = "How many requests may be in flight at once.";
    String REQUESTS_PER_MINUTE = "Spaces requests evenly at this rate.";
    String MAX_REQUESTS = "Stops the run rather than send more requests than this, retries included.";
    String RETRIES = "How often to ask again after a bad answer, before the row is bad.";
    String TIMEOUT = "How long to wait for one reply.";
    String PATIENCE = "How long to go on resending a request that is rate-limited, fails or times out.";

    Optional<Setting> apiKey();

    Map<String, String> parameters();

    int concurrency();

    Optional<Integer> requestsPerMinute();

    Optional<Long> maxRequests();

    int retries();

    Duration timeout();

    Duration patience();
}
