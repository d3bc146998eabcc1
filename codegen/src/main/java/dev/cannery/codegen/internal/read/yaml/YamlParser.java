package dev.cannery.codegen.internal.read.yaml;

import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import java.nio.file.Path;
import java.util.Optional;

/** Parses a file, and explains YAML's own traps by showing the quotes to add. */
public final class YamlParser {
    private static final int MOST_SYNTAX_ERRORS = 20;

    private YamlParser() {}

    /** The file's tree, or nothing after its syntax errors have been reported. */
    public static Optional<Yaml> parse(SourceFile file, Problems problems) {
        try {
            return Optional.of(new Composer(file, problems).document());
        } catch (SyntaxError first) {
            explain(file, first, problems);
            return Optional.empty();
        }
    }

    /** Each value that quotes would mend is blanked out in a copy of the text, so that the next fault comes to light. */
    private static void explain(SourceFile file, SyntaxError first, Problems problems) {
        String text = file.text();
        Optional<SyntaxError> next = Optional.of(first);
        for (int i = 0; i < MOST_SYNTAX_ERRORS && next.isPresent(); i++) {
            SyntaxError error = next.get();
            Optional<QuotableSpan> mend = error.hint.isEmpty() ? mend(text, file.at(error.offset)) : Optional.empty();
            if (mend.isEmpty()) {
                String hint = error.hint.isEmpty() ? likelyCause(file.at(error.offset)) : error.hint;
                problems.error(file.at(error.offset), error.problem, hint);
                return;
            }
            QuotableSpan span = mend.get();
            advise(file.at(span.from()), text.substring(span.from(), span.to()), error, problems);
            text = span.blanked(text);
            next = errorIn(text);
        }
    }

    private static void advise(Position position, String written, SyntaxError error, Problems problems) {
        String cause = error.problem.replace("this is not valid YAML: ", "");
        Optional<String> escapes = Quotings.forBackslashes(written);
        String meant = Quotings.meant(written);
        if (escapes.isPresent()) {
            problems.error(position, Quotings.ESCAPES + " (" + cause + ")", escapes.get());
        } else if (meant.equals(written)) {
            problems.error(
                    position,
                    "YAML cannot read this value without quotes (" + cause + ")",
                    "write it in quotes: " + Quotes.always(meant));
        } else {
            problems.error(position, "a quote inside this value ends it too soon", "write " + Quotes.always(meant));
        }
    }

    /** White space that YAML does not take for a space cannot be seen in the excerpt, so it is named. */
    private static String likelyCause(Position error) {
        String text = error.file().text();
        String near = text.substring(error.file().at(error.lineStart() - 1).lineStart(), error.lineEnd());
        if (near.contains("\u00A0")) {
            return "there is a no-break space here or just above; replace it with an ordinary one";
        }
        return near.lines().anyMatch(line -> line.matches(" *\t.*"))
                ? "indent with spaces, not tabs"
                : "check the indentation and the quotes here and just above";
    }

    /** The first value on the error's line without which the parser gets past both it and the error. */
    private static Optional<QuotableSpan> mend(String text, Position error) {
        return QuotableSpan.valuesOnLine(text, error).stream()
                .filter(span -> errorIn(span.blanked(text))
                        .map(other -> other.offset > Math.max(span.to(), error.offset()))
                        .orElse(true))
                .findFirst();
    }

    private static Optional<SyntaxError> errorIn(String text) {
        try {
            new Composer(new SourceFile(Path.of(""), text), new Problems()).document();
            return Optional.empty();
        } catch (SyntaxError e) {
            return Optional.of(e);
        }
    }
}
