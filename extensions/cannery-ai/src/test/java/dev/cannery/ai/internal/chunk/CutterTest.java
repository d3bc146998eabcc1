package dev.cannery.ai.internal.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CutterTest {
    @Test
    void cutsAtTheBestSeam() {
        assertThat(new Cutter(14, 0).cut("One two.\n\nA. B c d e")).containsExactly("One two.\n\n", "A. B c d e");
        assertThat(new Cutter(14, 0).cut("One two. Six x y z")).containsExactly("One two. ", "Six x y z");
        assertThat(new Cutter(5, 0).cut("一二三。四五六")).containsExactly("一二三。", "四五六");
        assertThat(new Cutter(3, 1).cut("😀a😀b😀")).containsExactly("😀a😀", "😀b😀");
        assertThat(new Cutter(3, 1).cut("")).containsExactly("");
    }

    @Test
    void piecesAreShortAndLeaveNothingOut() {
        Random random = new Random(9);
        for (int round = 0; round < 3000; round++) {
            int size = 1 + random.nextInt(30);
            int overlap = random.nextInt(size);
            // No two letters are alike, so a lost one is missed.
            StringBuilder written = new StringBuilder();
            for (int i = random.nextInt(120); i > 0; i--) {
                written.append((char) ('\u4e00' + i))
                        .append(List.of("", "", " ", ". ", "\n", "\n\n").get(random.nextInt(6)));
            }
            String text = written.toString();
            assertThat(String.join("", new Cutter(size, 0).cut(text))).isEqualTo(text);

            List<String> pieces = new Cutter(size, overlap).cut(text);
            assertThat(pieces).allMatch(piece -> piece.length() <= size && text.contains(piece));
            assertThat(String.join("", pieces).chars().boxed().collect(Collectors.toSet()))
                    .isEqualTo(text.chars().boxed().collect(Collectors.toSet()));
        }
    }
}
