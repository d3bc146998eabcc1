package dev.cannery.internal.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Seeded choices. {@code -Dfuzz=N} plays N times as many rounds, and {@code -Dfuzz.seed=N} other ones. Each round has
 * its own seed, so one that fails is repeated by giving that seed.
 */
final class Dice {
    private final long seed;
    private final SplittableRandom random;

    private Dice(long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
    }

    static Iterable<Dice> rounds(int usual) {
        long first = Long.getLong("fuzz.seed", 0);
        return () -> LongStream.range(first, first + usual * Long.getLong("fuzz", 1))
                .mapToObj(Dice::new)
                .iterator();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long between(long least, long most) {
        return random.nextLong(least, most + 1);
    }

    long bits() {
        return random.nextLong();
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, new Random(bits()));
        return copy;
    }

    String word(int longest, String... pieces) {
        StringBuilder word = new StringBuilder();
        for (int i = below(longest + 1); i > 0; i--) {
            word.append(pick(pieces));
        }
        return word.toString();
    }

    /** Replaces one ASCII character by a piece, or puts the piece before it. */
    String damage(String text, String... pieces) {
        int at = below(text.length() + 1);
        if (at == text.length()) {
            return text + pick(pieces);
        }
        return text.charAt(at) > 127 ? text : text.substring(0, at) + pick(pieces) + text.substring(at + below(2));
    }

    /** Every chunk size for a short file. For a longer one a few, the last of which holds it whole. */
    int[] chunkSizes(int length) {
        return length <= 200
                ? IntStream.rangeClosed(2, length + 2).toArray()
                : new int[] {2 + below(64), 2 + below(512), 2 + below(length), length, length + 1};
    }

    /** Mostly one, since starting threads costs more than reading a short file. */
    int threads() {
        return oneIn(20) ? 2 + below(7) : 1;
    }

    @Override
    public String toString() {
        return "-Dfuzz.seed=" + seed;
    }
}
