package dev.cannery.ai.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the inputs that a server cut to fit its model, as Ollama does without a word. The reply's count of tokens is
 * the only sign, since a cut input always counts as many as the server reads. Where a count may be that limit, the limit
 * is measured, with one text that is known to be longer. Safe for many threads.
 */
final class ContextWindow {
    /** No model reads fewer tokens than these, so a lower count is no limit. */
    private static final int LEAST = 250;

    /** How far a server's own marks may move a count from its limit. */
    private static final int SLACK = 2;

    /** No tokenizer makes one token of two of these. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    private final Counter counter;

    /** The server reads this many tokens whole, or refuses what it cannot read. */
    private long proven = LEAST;

    /** The count of a cut input, or 0 if none has been seen. */
    private volatile long limit;

    /** Sends a text, and gives the count of the tokens that the server read. */
    interface Counter {
        long tokens(String text) throws InterruptedException;
    }

    ContextWindow(Counter counter) {
        this.counter = counter;
    }

    /** A batch has one count for all its texts, so one that may be cut must go alone. Refusing a batch splits it. */
    void checkBatch(List<String> inputs) {
        if (limit > 0 && inputs.size() > 1 && mostTokens(inputs) + SLACK >= limit) {
            throw new BadRowException("a text of this batch may be longer than the server reads");
        }
    }

    /** Throws a {@link BadRowException} unless the inputs, of which the server read so many tokens, were whole. */
    void check(List<String> inputs, long tokens) throws InterruptedException {
        if (tokens < LEAST) {
            return;
        } else if (inputs.size() > 1) {
            measure(Math.min(tokens, mostTokens(inputs)));
            checkBatch(inputs);
            return;
        }
        long words = WORD.matcher(inputs.get(0)).results().count();
        boolean farTooFew = tokens < words / 2;
        if (!farTooFew && (tokens < words || isNear(tokens, 256) || isNear(tokens, 1000))) {
            measure(tokens);
        }
        if (farTooFew || Math.abs(tokens - limit) <= SLACK) {
            throw new BadRowException("the server read only " + tokens + " tokens of this input, and cut the rest;"
                    + " chunk the text first, or give the model a longer context, as with OLLAMA_CONTEXT_LENGTH");
        }
    }

    /** Learns whether the server reads more than so many tokens, and else how many it does. */
    private synchronized void measure(long tokens) throws InterruptedException {
        if (limit > 0 || tokens < proven) {
            return;
        }
        int words = (int) Math.min(2 * tokens + LEAST, Integer.MAX_VALUE / 8);
        try {
            long read = counter.tokens("word ".repeat(words));
            if (read >= LEAST && read < words) {
                limit = read;
            } else {
                proven = Math.max(read, words);
            }
        } catch (BadRowException refused) {
            proven = Long.MAX_VALUE;
        }
    }

    /** A token has at least a byte. */
    private static long mostTokens(List<String> inputs) {
        return inputs.stream()
                        .mapToLong(text -> text.getBytes(UTF_8).length)
                        .max()
                        .orElse(0)
                + SLACK;
    }

    /** Limits are round numbers. */
    private static boolean isNear(long tokens, int step) {
        return (tokens + SLACK) % step <= 2 * SLACK;
    }
}
