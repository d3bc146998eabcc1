package dev.cannery.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.ai.ScriptedServer.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What concerns one row makes that row bad, and no other. The stand-in makes a token of every four characters. */
class OneRowTest extends ServerTestBase {
    private static String ofTokens(int tokens) {
        return "somewhat lengthy".repeat(tokens / 4);
    }

    private static long tokens(String text, int limit) {
        return Math.min(text.length() / 4, limit);
    }

    @ParameterizedTest
    @ValueSource(ints = {2048, 4095, 6000})
    void aPromptThatWasCutIsABadRow(int limit) throws Exception {
        server.script = request -> Reply.answer("fine").reading(tokens(request.message(0) + request.message(1), limit));
        Trial trial = trial("on_error: skip, llm: {SERVER, prompt: p, fields: [text]}");

        trial.run("short", ofTokens(limit + 40), ofTokens(limit - 300), ofTokens(limit * 20));

        assertThat(trial.values("id")).containsExactly("0", "2");
    }

    @Test
    void aRoundCountAloneIsNoCut() throws Exception {
        server.script = request -> Reply.answer("fine").reading(tokens(request.message(1), 100_000));
        Trial trial = llm("concurrency: 1");

        trial.run(ofTokens(2048), ofTokens(1024), ofTokens(4096));

        assertThat(trial.values("answer")).hasSize(3);
        assertThat(server.requests).as("the limit is measured once").hasSize(4);
    }

    @Test
    void aTextThatWasCutIsFoundInItsBatch() throws Exception {
        server.script = request -> Reply.vectors(request.inputs())
                .reading(request.inputs().stream()
                        .mapToLong(text -> tokens(text, 512))
                        .sum());
        Trial trial = trial("on_error: skip, embed: {SERVER, fields: {vector: text}}");

        trial.run("a", ofTokens(400), ofTokens(520), "b", ofTokens(500), "語".repeat(3000));

        assertThat(trial.values("id")).containsExactly("0", "1", "3", "4");
    }

    @Test
    void theMessageSaysHowMuchWasRead() throws Exception {
        server.replies(Reply.answer("fine").reading(2048));

        assertThatThrownBy(() -> llm("retries: 2").run("word ".repeat(9000)))
                .hasMessageContaining("read only 2048 tokens");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aFlaggedOrOversizedPromptIsABadRow() throws Exception {
        server.script = request -> switch (request.text()) {
            case "flagged" -> Reply.error(400, "invalid_prompt", "Your prompt was flagged.");
            case "big" ->
                Reply.error(
                        429,
                        "rate_limit_exceeded",
                        "Request too large for m on tokens per min (TPM): Limit 30000, Requested 41000.");
            default -> Reply.answer("fine");
        };
        Trial trial = trial("on_error: skip, llm: {SERVER, prompt: p, fields: [text], patience: 1s}");

        trial.run("a", "flagged", "big", "b");

        assertThat(trial.values("text")).containsExactly("a", "b");
        assertThat(server.requests).hasSize(4);
    }

    @Test
    void anAnswerInOneCodeFenceIsRead() throws Exception {
        server.script = request -> Reply.saying(request.text());
        Trial trial = trial("on_error: skip, llm: {SERVER, prompt: p, fields: [text], retries: 0}");

        trial.run(
                "```json\n{\"answer\": \"a\"}\n```",
                "Here it is:\n```\n{\"answer\": \"b ``` b\"}```\n",
                "{\"answer\": \"```{}```\"}",
                "```json\n{\"answer\": \"c\"}\n```\nor\n```json\n{\"answer\": \"d\"}\n```");

        assertThat(trial.values("answer")).containsExactly("a", "b ``` b", "```{}```");
    }
}
