package dev.cannery.codegen.internal.problem;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that a build has to say. A problem that is found twice, as for two tables, is kept once. */
public final class Problems {
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private int errorsReported;

    public void error(Position position, String message, String hint) {
        errorsReported++;
        problems.add(new Problem(Problem.Severity.ERROR, position, message, hint));
    }

    /** Counts an error that is not shown, because an earlier one may be its only cause. */
    public void consequence() {
        errorsReported++;
    }

    public void warning(Position position, String message, String hint) {
        problems.add(new Problem(Problem.Severity.WARNING, position, message, hint));
    }

    /** Adds a line for the build's log. */
    public void info(String line) {
        notes.add(line);
    }

    /** A number that grows with every error, by which a caller can tell whether some work had one. */
    public int mark() {
        return errorsReported;
    }

    public boolean hasErrors() {
        return errorsReported > 0;
    }

    /** The problems of one severity, by file and place. */
    public List<Problem> of(Problem.Severity severity) {
        return problems.stream()
                .filter(problem -> problem.severity() == severity)
                .sorted(Comparator.comparing(
                                (Problem problem) -> problem.position().file().path())
                        .thenComparingInt(problem -> problem.position().offset()))
                .toList();
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Every error, under a line that counts them. */
    public String report() {
        List<Problem> errors = of(Problem.Severity.ERROR);
        return errors.stream()
                .map(Problem::render)
                .collect(joining(
                        "\n\n", errors.size() + (errors.size() == 1 ? " problem" : " problems") + ":\n\n", "\n"));
    }
}
