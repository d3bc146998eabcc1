package dev.cannery.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Search;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Our matchers against RE2/J's, on every match and all its groups. */
class RegexFuzzTest {
    private static final String[] LETTERS = {"a", "a", "b", "B", "k", "\u212A", "1", " ", "\n", ".", "é", "É", "李", "😀"
    };

    @Test
    void randomRegexesMatchAsInRe2j() {
        int matches = 0;
        for (Dice dice : Dice.rounds(3000)) {
            String source = dice.pick("", "", "", "(?i)", "(?s)", "(?m)", "(?U)") + alternatives(dice, 3);
            Regex regex = Regex.of(Pattern.compile(source));
            // Backtracking cannot follow a repetition of nothing, so with one in front the Pike VM does all the work.
            String cyclic = "(?:\\B|\\b)+(?:" + source + ")";
            Regex forPikeVm = Regex.of(Pattern.compile(cyclic));
            for (int i = 0; i < 8; i++) {
                String text = dice.word(12, LETTERS);
                List<List<Integer>> expected = expected(source, text);
                assertThat(found(regex, text))
                        .as("%s: %s in %s", dice, source, text)
                        .isEqualTo(expected);
                assertThat(found(forPikeVm, text))
                        .as("%s: %s in %s", dice, cyclic, text)
                        .isEqualTo(expected(cyclic, text));
                matches += expected.size();
            }
        }
        assertThat(matches).isGreaterThan(20_000);
    }

    /** Backtracking would not end these within the age of the universe, or would overflow its stack. */
    @Test
    @Timeout(60)
    void hardTextsTakeLinearTime() {
        String text = "a".repeat(100_000);
        for (String source : List.of("(a+)+b", "(a|aa)+b", "a*a*a*a*b", "(?:a|ab)*(a)$", "(a|a){30}b|a$")) {
            assertThat(found(Regex.of(Pattern.compile(source)), text))
                    .as(source)
                    .isEqualTo(expected(source, text));
        }
    }

    /** RE2/J finds the groups of a match by matching again, in a text that it cuts short, where {@code $} then holds. */
    @Test
    void groupsAreThoseOfTheMatchItself() {
        assertThat(found(Regex.of(Pattern.compile("(ab)$|(a)")), "abc")).containsExactly(List.of(0, 1, -1, -1, 0, 1));
    }

    private static String alternatives(Dice dice, int depth) {
        StringBuilder regex = new StringBuilder();
        for (int i = dice.below(5); i > 0; i--) {
            regex.append(dice.oneIn(6) ? dice.pick("^", "$", "\\b", "\\B", "\\A", "\\z") : repeated(dice, depth));
        }
        return dice.oneIn(4) ? regex + "|" + alternatives(dice, depth) : regex.toString();
    }

    private static String repeated(Dice dice, int depth) {
        String atom = depth > 0 && dice.oneIn(3)
                ? dice.pick("(", "(", "(?:") + alternatives(dice, depth - 1) + ")"
                : dice.pick(
                        "a", "a", "b", "k", "é", "😀", ".", "\\.", "\\d", "\\w", "\\s", "\\S", "[ab]", "[^a]", "[à-é李]",
                        "\\p{Lu}");
        return atom + (dice.oneIn(2) ? "" : dice.pick("*", "+", "?", "{2}", "{1,2}", "{0,}") + dice.pick("", "", "?"));
    }

    /** The bounds of each match's groups in bytes. The text lies between other bytes, which must not count. */
    private static List<List<Integer>> found(Regex regex, String text) {
        byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
        Search search = new Search().begin(regex, bytes, 1, bytes.length - 1);
        List<List<Integer>> matches = new ArrayList<>();
        while (search.find()) {
            List<Integer> bounds = new ArrayList<>();
            for (int group = 0; group <= regex.groupCount(); group++) {
                Collections.addAll(bounds, Math.max(search.start(group) - 1, -1), Math.max(search.end(group) - 1, -1));
            }
            matches.add(bounds);
        }
        return matches;
    }

    private static List<List<Integer>> expected(String source, String text) {
        Matcher matcher = Pattern.compile(source).matcher(text);
        List<List<Integer>> matches = new ArrayList<>();
        for (int from = 0; from <= text.length() && matcher.find(from); ) {
            int start = matcher.start();
            int end = matcher.end();
            from = end > start ? end : end + (end < text.length() ? Character.charCount(text.codePointAt(end)) : 1);
            // A match that takes in the rest of the text is not cut short when RE2/J looks for its groups.
            Matcher whole = Pattern.compile("(" + source + ")(?s-U:.*)").matcher(text);
            assertThat(whole.find(start)).isTrue();
            List<Integer> bounds = new ArrayList<>(List.of(place(text, start), place(text, end)));
            for (int group = 2; group <= whole.groupCount(); group++) {
                Collections.addAll(bounds, place(text, whole.start(group)), place(text, whole.end(group)));
            }
            matches.add(bounds);
        }
        return matches;
    }

    private static int place(String text, int unit) {
        return unit < 0 ? -1 : text.substring(0, unit).getBytes(UTF_8).length;
    }
}
