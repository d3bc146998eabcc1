package dev.cannery.js;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random scripts must give the same rows and the same failures on both paths. Set {@code js.seed} for others. */
class DifferentialTest {
    @Test
    void compiledScriptsAgreeWithTheEngine() throws Exception {
        RandomScripts random = new RandomScripts(Long.getLong("js.seed", 1));
        int wanted = 100;
        BothPaths paths = new BothPaths(
                "random",
                RandomScripts.FIELDS,
                Stream.generate(random::row).limit(30).collect(joining()));
        List<String> scripts = new ArrayList<>();
        for (int tried = 0; tried < wanted * 3 / 2 && scripts.size() < wanted; tried++) {
            String script = random.script();
            String verdict = paths.verdict(script);
            assertThat(verdict).as(script).doesNotContain("Exception", "invalid JavaScript");
            if (BothPaths.compiles(verdict)) {
                scripts.add(script);
            }
        }
        assertThat(scripts).hasSize(wanted);

        List<BothPaths.Outcome> outcomes = paths.run(scripts);

        int rows = outcomes.stream().mapToInt(outcome -> outcome.rows().size()).sum();
        int rejects =
                outcomes.stream().mapToInt(outcome -> outcome.rejects().size()).sum();
        assertThat(rejects).isPositive().isLessThan(rows);
    }
}
