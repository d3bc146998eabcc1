package dev.cannery.ai.internal.http;

import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The options of every transform with an endpoint that say how to treat the server. */
public record RequestOptions(
        @Doc("Further members of each request, such as `{temperature: 0}`. A value is JSON, or else text.")
        @Default("{}")
        Map<String, String> parameters,

        @Doc("How many requests may be in flight at once.") @Default("8") @Range(min = 1, max = 1024)
        int concurrency,

        @Doc("Spaces requests evenly at this rate.") @Range(min = 1)
        Optional<Integer> requestsPerMinute,

        @Doc("Stops the run rather than send more requests than this, retries included.") @Range(min = 0)
        Optional<Long> maxRequests,

        @Doc("How often to ask again after a bad answer, before the row is bad.") @Default("2") @Range(min = 0)
        int retries,

        @Doc("How long to wait for one reply.") @Default("2m")
        Duration timeout,

        @Doc("How long to go on resending a request that is rate-limited, fails or times out.") @Default("5m")
        Duration patience) {}
