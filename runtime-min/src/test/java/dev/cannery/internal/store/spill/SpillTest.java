package dev.cannery.internal.store.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Buffer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpillTest {
    private static final long TINY = 8 << 10;

    @ParameterizedTest
    @CsvSource({"8192, false", "8192, true", "536870912, true"})
    void sortsStablyWhateverTheBudget(long budget, boolean background) throws IOException {
        Random random = new Random(3);
        List<String> expected = new ArrayList<>();
        try (Spill spill = new Spill(budget)) {
            Sorter sorter = new Sorter(spill, 1, 3, background);
            for (int i = 0; i < 8000; i++) {
                String key = "shared start ".repeat(random.nextInt(3) * random.nextInt(8)) + random.nextInt(300) + "!";
                sorter.add(entry(key, Integer.toString(i)));
                expected.add(key + "=" + i);
            }
            expected.sort(Comparator.comparing(text -> text.substring(0, text.indexOf('='))));
            assertThat(texts(sorter.finish().sorted(0))).isEqualTo(expected);
            assertThat(spill.fileSize() > 0).isEqualTo(budget == TINY);
        }
    }

    /** Keys of few letters and many lengths meet at every offset within a code and a word. */
    @Test
    void mergesKeysThatShareStartsOfAnyLength() {
        Random random = new Random(5);
        for (int round = 0; round < 200; round++) {
            List<Entries> sources = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int source = random.nextInt(12); source >= 0; source--) {
                List<String> keys = Stream.generate(() -> "a".repeat(random.nextInt(20))
                                + (random.nextBoolean() ? "b" : "") + "a".repeat(random.nextInt(2)) + "!")
                        .limit(random.nextInt(40))
                        .sorted()
                        .toList();
                Buffer run = new Buffer(0);
                for (String key : keys) {
                    entry(key, Integer.toString(expected.size())).appendTo(run);
                    expected.add(key + "=" + expected.size());
                }
                sources.add(Entries.in(run.array(), run.length()));
            }
            expected.sort(Comparator.comparing(text -> text.substring(0, text.indexOf('='))));

            assertThat(texts(new Merge(sources))).isEqualTo(expected);
        }
    }

    @Test
    void entriesLargerThanAPageSurviveAndFreedSpaceIsUsedAgain() throws IOException {
        try (Spill spill = new Spill(TINY)) {
            Tape tape = new Tape(spill);
            tape.add(entry("k", "x".repeat(20_000)));
            tape.add(entry("", ""));
            assertThat(texts(tape.seal().consume())).containsExactly("k=" + "x".repeat(20_000), "=");
            long size = spill.fileSize();
            for (int i = 0; i < 1500; i++) {
                tape.add(entry("key", "value"));
            }
            assertThat(texts(tape.read())).hasSize(1500).containsOnly("key=value");
            assertThat(spill.fileSize()).isEqualTo(size);
        }
    }

    @Test
    void aClaimMovesPagesToDisk() throws IOException {
        try (Spill spill = new Spill(TINY)) {
            Tape tape = new Tape(spill);
            for (int i = 0; i < 500; i++) {
                tape.add(entry("key", "value"));
            }
            assertThat(spill.claim(TINY)).isFalse();
            assertThat(spill.fileSize()).isZero();
            assertThat(spill.claim(TINY / 2)).isTrue();
            assertThat(spill.fileSize()).isPositive();
            assertThat(texts(tape.read())).hasSize(500).containsOnly("key=value");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theFileHasNoNameWhileItIsInUse() throws IOException {
        try (Spill spill = new Spill(0)) {
            Tape tape = new Tape(spill);
            tape.add(entry("key", "value"));
            tape.seal();
            assertThat(openSpillFiles()).singleElement().asString().endsWith("(deleted)");
        }
        assertThat(openSpillFiles()).isEmpty();
    }

    private static List<String> openSpillFiles() {
        List<String> targets = new ArrayList<>();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                targets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (IOException e) {
                // It was the descriptor of the listing itself.
            }
        }
        return targets.stream().filter(target -> target.contains(".spill")).toList();
    }

    private static Entry entry(String key, String value) {
        Buffer bytes = new Buffer(0);
        for (String part : List.of(key, value)) {
            int mark = Entry.beginPart(bytes);
            bytes.append(part);
            Entry.endPart(bytes, mark);
        }
        Entry entry = new Entry();
        entry.moveTo(bytes.array(), 0);
        return entry;
    }

    private static List<String> texts(Entries entries) {
        List<String> texts = new ArrayList<>();
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            int valueLength = entry.start() + entry.length() - entry.valueFrom();
            texts.add(new String(entry.array(), entry.keyFrom(), entry.keyLength(), UTF_8) + "="
                    + new String(entry.array(), entry.valueFrom(), valueLength, UTF_8));
        }
        return texts;
    }
}
