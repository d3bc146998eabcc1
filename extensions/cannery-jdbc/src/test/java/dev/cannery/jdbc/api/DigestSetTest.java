package dev.cannery.jdbc.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DigestSetTest {
    @Test
    void agreesWithAHashSetBeyondTheHeap() throws IOException {
        Random random = new Random(15);
        DigestSet set = new DigestSet();
        Set<Integer> model = new HashSet<>();
        for (int step = 0; step < 400_000; step++) {
            int value = random.nextInt(300_000);
            SplittableRandom digest = new SplittableRandom(value);
            assertThat(set.add(digest.nextLong(), digest.nextLong())).isEqualTo(model.add(value));
        }
    }
}
