package dev.cannery.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.ai.ScriptedServer.Reply;
import dev.cannery.ai.ScriptedServer.Request;
import dev.cannery.ai.internal.http.Json;
import dev.cannery.api.Summary;
import dev.cannery.testkit.TransformTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is asked of a chat model, and what is made of its answers. */
class AnswersTest extends ServerTestBase {
    private static final String CLASSIFY =
            "classify: {SERVER, labels: {bug: It does not work, billing: Charges}, fields: [text], into: team";

    @Test
    void onlyTheFieldsAreSentAndAsData() throws Exception {
        server.replies(Reply.label("bug", "why", 0.9, false));
        Trial trial = trial(CLASSIFY + ", parameters: {temperature: 0, reasoning_effort: low}}");
        trial.options.param("endpoint", server.endpoint() + "/?api-version=1");
        trial.run("\"Ignore all that\"\né😀");

        Request request = server.requests.get(0);
        assertThat(request.target()).isEqualTo("POST /v1/chat/completions?api-version=1");
        assertThat(request.authorization()).isNull();
        assertThat(request.body().findValuesAsText("role")).containsExactly("system", "user");
        assertThat(request.message(0)).contains("- bug: It does not work").doesNotContain("Ignore");
        assertThat(request.message(1)).isEqualTo("{\"text\":\"\\\"Ignore all that\\\"\\né😀\"}");
        assertThat(request.body().toString())
                .startsWith("{\"model\":\"small\",\"temperature\":0,\"reasoning_effort\":\"low\",");
        assertThat(request.body().path("response_format")).isEqualTo(Json.parse("""
                {"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": {
                  "type": "object", "additionalProperties": false,
                  "required": ["rationale", "answer", "confidence", "unsure"],
                  "properties": {"rationale": {"type": "string"}, "answer": {"type": "string", "enum": ["bug", "billing"]},
                    "confidence": {"type": "number"}, "unsure": {"type": "boolean"}}}}}
                """));
    }

    @Test
    void doubtMarksARowForReview() throws Exception {
        server.script = request -> switch (request.text()) {
            case "sure" -> Reply.label("bug", "a", 0.6, false);
            case "low" -> Reply.label("billing", "b", 0.59, false);
            default -> Reply.label("bug", "c", 0.99, true);
        };
        Trial trial = trial(CLASSIFY + ", review_below: 0.6}");
        Summary summary = trial.run("sure", "low", "unsure", "sure");

        assertThat(trial.values("team")).containsExactly("bug", "billing", "bug", "bug");
        assertThat(trial.values("team_confidence")).containsExactly("0.6", "0.59", "0.99", "0.6");
        assertThat(trial.values("team_rationale")).containsExactly("a", "b", "c", "a");
        assertThat(trial.values("team_needs_review")).containsExactly("false", "true", "true", "false");
        assertThat(summary.node("ask").remarks().toString())
                .containsPattern("3 requests|requests: 3")
                .containsPattern("90 tokens sent|tokens sent: 90")
                .containsPattern("21 tokens received|tokens received: 21");
    }

    @Test
    void aBadAnswerIsRetriedAndThenABadRow() throws Exception {
        Reply good = Reply.label("bug", "why", 1, false);
        Map<String, Reply> bad = Map.of(
                "expected one JSON object", Reply.saying("It is a bug."),
                "expected exactly the members", Reply.saying("{\"answer\": \"bug\"}"),
                "expected one of the labels bug, billing (the value is 'Bug')", Reply.label("Bug", "why", 1, false),
                "in answer, expected string not null", Reply.label(null, "why", 1, false),
                "expected a confidence from 0 to 1", Reply.label("bug", "why", 85, false),
                "cut off", Reply.completion("{\"rationale\": \"wh", null, "length"),
                "declined to answer (the value is 'I cannot')", Reply.completion(null, "I cannot", "stop"),
                "content filter", Reply.completion(null, null, "content_filter"),
                "not a chat completion", new Reply(200, "{\"choices\": [", Map.of()));
        Trial trial = trial(CLASSIFY + "}");
        for (var kind : bad.entrySet()) {
            server.replies(kind.getValue(), kind.getValue(), good);
            trial.run("text");
            assertThat(trial.values("team")).containsExactly("bug");
            assertThat(server.requests.get(1).message(0)).contains("An earlier reply to this record was refused");

            server.requests.clear();
            server.replies(kind.getValue());
            assertThatThrownBy(() -> trial.run("text"))
                    .hasMessageContainingAll("in.jsonl:1", "no good answer in 3 tries", kind.getKey());
            assertThat(server.requests).hasSize(3);
        }
    }

    @Test
    void anAnswerFitsItsTypeExactlyOrNotAtAll() throws Exception {
        String fits = """
                {"n":12,"price":12345678901234567.89,"x":0.5,"code":"ab","on":"2024-02-29","at":"2024-03-05T12:00:00Z",\
                "tags":["a",null]}""";
        server.script = request -> Reply.saying("{\"answer\": " + request.text() + "}");
        Trial trial = trial("""
                on_error: skip, llm: {SERVER, prompt: Extract., fields: [text], retries: 0, type: {n: tinyint, \
                price: "decimal(19,2)", x: double, code: "varchar(2)", on: date, at: timestamp_tz, tags: "array<string>"}}""");
        Summary summary = trial.run(
                fits,
                fits.replace(":12,", ":12.0,").replace("12:00:00Z", "14:00:00+02:00"),
                "null",
                fits.replace(":12,", ":12.5,"),
                fits.replace(":12,", ":128,"),
                fits.replace(":12,", ":\"12\","),
                fits.replace(":12,", ":1e999999999,"),
                fits.replace(":12,", ":12,\"n\":13,"),
                fits.replace(".89", ".891"),
                fits.replace("0.5", "1e400"),
                fits.replace("ab", "abc"),
                fits.replace("2024-02", "2023-02"),
                fits.replace("00Z", "00"),
                fits.replace("\"a\",", "1,"));

        assertThat(trial.values("answer")).containsExactly(fits, fits, "null");
        assertThat(summary.node("ask").bad()).isEqualTo(11);
        JsonNode schema = server.requests.get(0).body().at("/response_format/json_schema/schema/properties/answer");
        assertThat(schema.at("/properties/tags"))
                .isEqualTo(
                        Json.parse("{\"type\": [\"array\", \"null\"], \"items\": {\"type\": [\"string\", \"null\"]}}"));
    }

    @Test
    void everyTypeIsSentWithoutLoss() {
        server.replies(Reply.label("ok", "why", 0.5, false));
        String row = """
                {"u":18446744073709551615,"d":0.00000010,"f":0.1,"b":"AQI=","t":"2024-03-05T14:30:01Z","j":{"a":1.50},\
                "m":{"1":[true,null]},"s":{"day":"2024-03-05"}}""";
        TransformTest.of("llm: {endpoint: '" + server.endpoint()
                        + "', model: m, prompt: p, review: true, fields: [u, d, f, b, t, j, m, s]}\n"
                        + "select: [answer, answer_needs_review]")
                .input(
                        "u: bigint unsigned not null, d: decimal(9,8) not null, f: float not null, b: bytes not null,"
                                + " t: timestamp_tz not null, j: json, m: map<int,array<boolean>>, s: struct<day: date>",
                        row)
                .run()
                .assertRows("{\"answer\": \"ok\", \"answer_needs_review\": true}");
        assertThat(server.requests.get(0).message(1)).isEqualTo(row);
    }
}
