package dev.cannery.codegen.internal.tools.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class SchemaFollowerTest {
    /**
     * Plays a script, a step for each look. A step is a schema, a file's text, and maybe the status with which the jar
     * then ends. A build fails for the schema {@code broken}, unless the text is {@code mended}.
     */
    private static final class Scripted implements SchemaFollower.Project, SchemaFollower.Run {
        final List<String> events = new ArrayList<>();
        private final Deque<String> script;
        private String[] step = {"a", "text"};
        private OptionalInt status = OptionalInt.empty();

        Scripted(String... steps) {
            script = new ArrayDeque<>(List.of(steps));
        }

        BuildInputs inputs() {
            return new BuildInputs(Map.of(List.of(step[0]), Map.of()), List.of(step[1]));
        }

        @Override
        public BuildInputs look() {
            step = script.removeFirst().split(" ");
            status = step.length > 2 ? OptionalInt.of(Integer.parseInt(step[2])) : status;
            return inputs();
        }

        @Override
        public boolean build() {
            boolean good = !step[0].equals("broken") || step[1].equals("mended");
            events.add(good ? "build" : "fail");
            return good;
        }

        @Override
        public SchemaFollower.Run start(boolean first) {
            events.add(first ? "start" : "restart");
            status = OptionalInt.empty();
            return this;
        }

        @Override
        public OptionalInt await(Duration time) {
            return status;
        }

        @Override
        public void stop() {
            events.add("stop");
        }
    }

    private static String follow(String... steps) throws Exception {
        Scripted project = new Scripted(steps);
        int status = new SchemaFollower(project, project.inputs(), Duration.ZERO, line -> {}).follow();
        assertThat(project.script).isEmpty();
        return String.join(" ", project.events) + " " + status;
    }

    @Test
    void stopsTheOldJarOnlyOnceTheNewOneIsBuilt() throws Exception {
        assertThat(follow("a text", "b text", "b text", "b text 0")).isEqualTo("start build stop restart 0");
    }

    @Test
    void anEditAloneRestartsNothingAndAFailureEndsIt() throws Exception {
        assertThat(follow("a edited", "a edited 1")).isEqualTo("start 1");
    }

    @Test
    void aFailedBuildIsTriedAgainOnlyAfterAChange() throws Exception {
        assertThat(follow(
                        "broken text",
                        "broken text",
                        "broken edited",
                        "broken edited",
                        "broken mended",
                        "broken mended 0"))
                .isEqualTo("start fail fail build stop restart 0");
        assertThat(follow("broken text", "a text", "broken text", "a text 0")).isEqualTo("start fail fail 0");
    }

    @Test
    void aJarThatAsksForABuildWaitsForOneThatSucceeds() throws Exception {
        assertThat(follow("a text 3", "broken text", "broken text", "a text", "a text 0"))
                .isEqualTo("start stop fail build restart 0");
    }

    @Test
    void aJarThatABuildDoesNotHelpIsNotStartedOverAndOver() throws Exception {
        assertThat(follow("a text 3", "a text", "a text", "a text 3", "a text", "a text", "a edited", "a edited 0"))
                .isEqualTo("start stop build restart stop build restart 0");
    }

    @Test
    void aRunThatFinishesDuringTheBuildIsNotRepeated() throws Exception {
        assertThat(follow("b text 0")).isEqualTo("start build 0");
    }

    @Test
    void aRestartAsksForNoSecondResync() {
        for (String line : List.of("--resync all --state s", "--state s --resync=a,b")) {
            assertThat(new Flags(List.of(line.split(" "))).repeated(List.of()).words())
                    .containsExactly("--state", "s");
        }
    }
}
