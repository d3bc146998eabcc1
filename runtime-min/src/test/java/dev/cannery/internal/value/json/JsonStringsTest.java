package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.DynamicJson;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonStringsTest {
    @Test
    void aCellAndADynamicValueAreEscapedAlike() {
        Cell cell = Cell.of(Type.STRING);
        cell.setValue("é\u001f\"\\\n😀");
        assertThat(DynamicJson.write(cell.value()))
                .isEqualTo(JsonValues.format(cell))
                .isEqualTo("\"é\\u001f\\\"\\\\\\n😀\"");
    }

    @Test
    void halfOfASurrogatePairIsKeptAsAnEscape() {
        assertThat(DynamicJson.write("\ude00a\ud83d\ud83d\ude00\ud83d")).isEqualTo("\"\\ude00a\\ud83d😀\\ud83d\"");
    }

    @Test
    void escapesAnySliceOfAnArrayAsJacksonDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[random.nextInt(40)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (random.nextInt(8) == 0 ? "\"\\\n\0 !#]".charAt(random.nextInt(8)) : 'a');
            }
            int from = random.nextInt(bytes.length + 1);
            int to = from + random.nextInt(bytes.length - from + 1);
            Buffer out = new Buffer(0);
            JsonStrings.write(bytes, from, to, out);
            char[] expected = JsonStringEncoder.getInstance().quoteAsString(new String(bytes, from, to - from, UTF_8));
            assertThat(out).hasToString('"' + new String(expected) + '"');
        }
    }
}
