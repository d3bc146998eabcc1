package dev.cannery.codegen.internal.check.cel;

import dev.cannery.codegen.internal.plan.tree.Scope;
import dev.cannery.codegen.internal.read.yaml.Quotes;
import dev.cannery.internal.value.text.TextValues;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds a text that was written where an expression belongs. YAML's quotes are gone before CEL sees a value, so
 * {@code '555-1234'} would be a subtraction, and {@code 'web'} a name.
 */
final class BareText {
    /** What shows that an expression is meant: a column, a param, a call, a list, a map or a text. */
    private static final Pattern CODE = Pattern.compile(
            "(?s)\\b(record|params)\\s*[.\\[]|\\w\\(|\\$\\{|[\\[{\"]|'.*'|^'|^(record|params)$|[=!<>]=|&&|\\|\\|");

    private static final Pattern NAME = Pattern.compile("(?<![\\w.])[\\p{L}_][\\p{L}\\w]*");
    private static final List<String> KEYWORDS = List.of("true", "false", "null");

    /** Digits that nobody writes so as a number, with quotes or without: 007, 555-1234, 10/15. */
    private static final Pattern CODE_NUMBER = Pattern.compile("0\\d+|\\(?\\d+\\)?([-/]\\d+)+");

    /** Digits that are a text if they stand in quotes: (12), 1+1, 10 - 20, 1.5-2.5. */
    private static final Pattern FIGURES = Pattern.compile("\\(\\d+\\)|[\\d.]+([-/+%][\\d.]+)+|\\d+( ?[-/] ?\\d+)+");

    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d*u?");
    private static final Pattern NUMBER = Pattern.compile("-?(0[xX]\\p{XDigit}+|\\d*\\.?\\d+([eE][-+]?\\d+)?)");

    /** A hint repeats the text, so a longer one is left to the usual checks. */
    private static final int LONGEST = 300;

    private BareText() {}

    static Optional<CelException> find(String source, boolean quoted, Scope scope) {
        String text = source.strip();
        if (text.length() > LONGEST) {
            return Optional.empty();
        }
        List<String> names = NAME.matcher(Parsed.COMMENT.matcher(text).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .filter(name -> !KEYWORDS.contains(name))
                .toList();
        boolean namesValues = !names.equals(List.of(text))
                && names.stream().anyMatch(name -> other(name, scope).isPresent());
        if (CODE.matcher(text).find() || namesValues) {
            return Optional.empty();
        }
        String hint = "a text needs CEL's quotes inside YAML's: "
                + Quotes.doubled(
                        "'" + source.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'");
        try {
            Parsed.ofAnyNumbers(source);
        } catch (CelException invalid) {
            return Optional.of(invalid.withHint(hint));
        }
        if (!names.isEmpty()) {
            String name = names.get(0);
            return Optional.of(new CelException(
                    source.indexOf(name),
                    "unknown name '" + name + "'",
                    other(name, scope).map(meant -> meant + "; ").orElse("") + hint));
        } else if (CODE_NUMBER.matcher(text).matches() || (quoted && isChanged(text))) {
            return Optional.of(new CelException(
                    0,
                    text + " would be computed as a number, and not stay as it is written",
                    hint + "; a number stands without quotes or leading zeros, and with spaces around its operators"));
        }
        return Optional.empty();
    }

    /** What else a name may be meant for. */
    private static Optional<String> other(String name, Scope scope) {
        if (scope.input().schema().find(name).isPresent()) {
            return Optional.of("the column is written record." + name);
        } else if (scope.params().containsKey(name)) {
            return Optional.of("a param is written params." + name);
        }
        return Suggestions.closest(name, List.of("record", "params", "true", "false", "null"));
    }

    /** Whether the text is figures or a number that would come out in other characters. */
    private static boolean isChanged(String text) {
        if (WHOLE.matcher(text).matches() || !NUMBER.matcher(text).matches()) {
            return FIGURES.matcher(text).matches();
        }
        return text.toLowerCase(Locale.ROOT).contains("x")
                || !TextValues.format(Double.parseDouble(text)).equals(text);
    }
}
