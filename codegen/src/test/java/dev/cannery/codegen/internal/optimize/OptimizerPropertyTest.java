package dev.cannery.codegen.internal.optimize;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.java.Folders;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.internal.cli.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random pipelines give the same files, counts and messages with the rules as without. {@code -Dfuzz=N} runs N times as many. */
class OptimizerPropertyTest {
    private static final int PIPELINES = 60;

    @Test
    void noRuleChangesWhatARunGives(@TempDir Path root) throws Exception {
        for (int round = 0; round < Integer.getInteger("fuzz", 1); round++) {
            check(Files.createDirectory(root.resolve("round" + round)), round * PIPELINES);
        }
    }

    private static void check(Path folder, int firstSeed) throws Exception {
        Map<String, String> yamls = new HashMap<>();
        for (int seed = firstSeed; seed < firstSeed + PIPELINES; seed++) {
            yamls.put("seed" + seed, new RandomPipeline(seed).yaml());
            Files.writeString(folder.resolve("seed" + seed + ".yaml"), yamls.get("seed" + seed));
        }
        Files.writeString(folder.resolve("in.csv"), RandomPipeline.rows(firstSeed));
        Compilation all = BuiltPipeline.compile(folder, BuildEnvironment.empty());
        // The build refuses a few, such as one that divides by a constant zero.
        assertThat(all.plans()).as(all.problems()::report).hasSizeGreaterThan(PIPELINES * 3 / 4);
        Compilation valid = new Compilation(all.plans(), new Problems());
        Launcher plain =
                BuiltPipeline.of(folder.resolve("plain"), valid, Optimizer.NONE).launcher();
        Launcher optimised = BuiltPipeline.of(folder.resolve("optimised"), valid, Optimizer.ALL)
                .launcher();

        int finished = 0;
        for (String name : plain.names()) {
            String expected = run(plain, name, folder);
            assertThat(run(optimised, name, folder)).as(yamls.get(name)).isEqualTo(expected);
            finished += expected.startsWith("exit 0") ? 1 : 0;
        }
        assertThat(finished).isGreaterThan(PIPELINES / 2);
    }

    /** All that a run leaves: its exit status, its summary or error, and its files. */
    private static String run(Launcher jar, String name, Path folder) throws IOException {
        Path out = Files.createDirectory(folder.resolve("out"));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(said, true, UTF_8);
        int exit = jar.run(List.of(name, "--dir", out.toString()), Map.of(), stream, stream);
        StringBuilder all =
                new StringBuilder("exit " + exit + "\n" + said.toString(UTF_8).replaceFirst("done in .*", ""));
        try (Stream<Path> files = Files.list(out)) {
            for (Path file : files.sorted().toList()) {
                all.append(file.getFileName()).append('\n').append(Files.readString(file));
            }
        }
        Folders.delete(out);
        return all.toString();
    }
}
