package dev.cannery.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextParser;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.text.TextValues;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

/** Numbers, dates and times against the JDK. */
class ValueFuzzTest {
    @Test
    void aValueIsReadAsTheJdkReadsItWhateverSurroundsIt() {
        TextParser parser = TextRules.DEFAULT.parser();
        for (Dice dice : Dice.rounds(40_000)) {
            Type type = dice.pick(Scalars.TYPES);
            String text = Scalars.spell(dice, type, 3);
            String before = dice.word(9, "1", "-", ".");
            String after = dice.word(9, "1", "0", ".", ":", "e", "Z");
            byte[] bytes = (before + text + after).getBytes(StandardCharsets.UTF_8);
            Cell cell = Cell.of(type);
            Object actual;
            try {
                parser.parseQuoted(bytes, before.length(), bytes.length - after.length(), cell);
                actual = Oracle.plain(cell);
            } catch (BadRowException e) {
                actual = Oracle.BAD;
            }
            assertThat(actual).as("%s: '%s' as %s", dice, text, type).isEqualTo(Oracle.meaning(type, text));
            if (actual != null && actual != Oracle.BAD && !actual.toString().equals("-0.0")) {
                assertThat(Oracle.meaning(type, TextValues.format(cell)))
                        .as("%s: '%s' as %s, written", dice, text, type)
                        .isEqualTo(actual);
            }
        }
    }
}
