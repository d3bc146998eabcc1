package dev.cannery.ai.internal.plan;

import dev.cannery.ai.internal.http.RequestOptions;
import dev.cannery.api.run.Setting;
import java.util.Optional;

/** The options that every transform with an endpoint has, and their descriptions. */
interface ServiceOptions {
    String ENDPOINT = "The base URL of a server that speaks the OpenAI protocol, such as `http://127.0.0.1:11434/v1`.";
    String MODEL = "The model's name on the server.";
    String API_KEY = "Sent as a bearer token.";
    String FIELDS = "The columns that the model reads. No others leave the machine.";
    String SEND_SENSITIVE = "Lets the server see the `sensitive` columns among `fields`.";
    String REVIEW_BELOW = "A confidence below this marks the row for review.";

    Optional<Setting> apiKey();

    boolean sendSensitive();

    RequestOptions requests();
}
