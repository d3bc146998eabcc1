package dev.cannery.ai.internal.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerLogTest {
    private static final Digest FIRST = Digest.of("first");
    private static final Digest SECOND = Digest.of("second");

    @TempDir
    Path folder;

    @Test
    void aFileCutAnywhereKeepsItsWholeRecordsAndTakesMore() throws IOException {
        Path path = folder.resolve("log");
        long afterFirst;
        try (AnswerLog log = AnswerLog.open(path)) {
            log.add(FIRST, new byte[] {1});
            afterFirst = Files.size(path);
            log.add(SECOND, new byte[] {2, 2});
        }
        byte[] whole = Files.readAllBytes(path);
        for (int length = 0; length < whole.length; length++) {
            Files.write(path, Arrays.copyOf(whole, length));
            try (AnswerLog log = AnswerLog.open(path)) {
                assertThat(log.find(FIRST)).isEqualTo(length < afterFirst ? null : new byte[] {1});
                assertThat(log.find(SECOND)).isNull();
                log.add(SECOND, new byte[] {3});
            }
            try (AnswerLog log = AnswerLog.open(path)) {
                assertThat(log.find(SECOND)).containsExactly(3);
            }
        }

        whole[whole.length - 5]++;
        try (AnswerLog log = AnswerLog.open(Files.write(path, whole))) {
            assertThat(log.find(FIRST)).containsExactly(1);
            assertThat(log.find(SECOND)).isNull();
        }
    }

    @Test
    void anotherVersionIsRefusedAndLeftAlone() throws IOException {
        Path path = Files.writeString(folder.resolve("log"), "cannery answers 2\nmore");
        assertThatThrownBy(() -> AnswerLog.open(path)).hasMessageContaining("not in a format");
        assertThat(path).hasContent("cannery answers 2\nmore");
    }

    @Test
    void oneRunAtATime() throws IOException {
        try (AnswerLog unused = AnswerLog.open(folder.resolve("log"))) {
            assertThatThrownBy(() -> AnswerLog.open(folder.resolve("log"))).hasMessageContaining("another run");
        }
    }
}
