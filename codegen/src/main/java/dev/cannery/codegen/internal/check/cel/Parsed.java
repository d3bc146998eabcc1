package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.function.Constants;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An expression as cel-java parsed it. Macros stay calls, since they lower to loops more directly than they expand. */
record Parsed(String source, CelAbstractSyntaxTree tree) {
    private static final int MOST_DEPTH = 1_000;

    static final CelOptions OPTIONS = CelOptions.current()
            .maxExpressionCodePointSize(Integer.MAX_VALUE)
            .maxParseRecursionDepth(MOST_DEPTH)
            .retainRepeatedUnaryOperators(true)
            .enableQuotedIdentifierSyntax(true)
            .build();

    private static final CelParser PARSER =
            CelParserFactory.standardCelParserBuilder().setOptions(OPTIONS).build();
    private static final Pattern NUMBER = Pattern.compile("\\d*\\.?\\d+([eE][+-]?\\d+)?");
    private static final Pattern QUOTED = Pattern.compile("'(\\\\.|[^'\\\\])*+'|\"(\\\\.|[^\"\\\\])*+\"");

    static final Pattern COMMENT = Pattern.compile("//.*");

    /** Habits from other languages, and what CEL has for them. */
    private static final List<Map.Entry<String, String>> HABITS = List.of(
            Map.entry("[!=]==", "compare with == or !="),
            Map.entry("(?<![=!<>])=(?!=)", "compare with ==, not ="),
            Map.entry("<>", "write != for 'not equal'"),
            Map.entry("(?i)\\bis\\s+(not\\s+)?null\\b", "write x == null or x != null"),
            Map.entry("(?i)\\b(and|or|not)\\b", "write && for and, || for or, and ! for not"),
            Map.entry("(?i)\\blike\\b", "use startsWith, endsWith, contains or matches"),
            Map.entry("\\bin\\s*\\(", "a list stands in square brackets: x in [1, 2]"),
            Map.entry("\\?\\?", "write coalesce(a, b) for the first value that is not null"),
            Map.entry("\\?\\.", "a field of a null struct is null already: write a plain dot"),
            Map.entry("\\$\\{", "a param is written params.name here"),
            Map.entry("(?i)\\b(if|case)\\b", "write condition ? a : b"),
            Map.entry(
                    "record\\.\\w+ +\\w|record\\.(\\d|\\w*[^\\x00-\\x7F])|record\\.(in|null|true|false)\\b",
                    "reach any column with record['its name']"),
            Map.entry("['\"]", "close the quotes; a backslash needs doubling, or a raw text such as r'\\d+'"));

    static Parsed of(String source) {
        Parsed parsed = ofAnyNumbers(source);
        String code = QUOTED.matcher(source)
                .replaceAll(text -> " ".repeat(text.group().length()));
        code = COMMENT.matcher(code)
                .replaceAll(comment -> " ".repeat(comment.group().length()));
        for (int at = 0; at < code.length(); at++) {
            Optional<String> date =
                    Character.isDigit(code.charAt(at)) ? Constants.bareDate(code, at) : Optional.empty();
            if (date.isPresent()) {
                throw new CelException(
                        at,
                        Constants.bareDateProblem(date.get()),
                        "a text stands in quotes, '" + date.get()
                                + "', and timestamp('2024-03-05') makes a date of one; for arithmetic, put spaces around the operators");
            }
        }
        return parsed;
    }

    /** As {@link #of}, but a date without quotes passes as the arithmetic that it is to CEL. */
    static Parsed ofAnyNumbers(String source) {
        if (source.isBlank()) {
            throw new CelException(0, "the expression is empty", "an expression looks like record.status == 'active'");
        }
        try {
            return new Parsed(source, PARSER.parse(source).getAst());
        } catch (CelValidationException e) {
            CelIssue issue = e.getErrors().get(0);
            if (issue.getMessage().contains("recursion limit")) {
                throw new CelException(
                        0,
                        "the expression nests over " + MOST_DEPTH + " deep",
                        "compute its parts as columns of their own");
            }
            String problem = issue.getMessage()
                    .replaceFirst("(?s) expecting \\{.*", "")
                    .replace("input '<EOF>'", "end")
                    .replace("'<EOF>'", "the end");
            throw new CelException(offset(source, issue), "this is not valid CEL: " + problem, hint(source, problem));
        }
    }

    private static String hint(String source, String problem) {
        if (problem.contains("token recognition") && problem.contains("\\")) {
            return "double the backslash, or write a raw text such as r'\\d+'";
        }
        String code = QUOTED.matcher(source).replaceAll("_");
        return HABITS.stream()
                .filter(habit -> Pattern.compile(habit.getKey()).matcher(code).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("an expression looks like record.status == 'active' && record.total > 100");
    }

    static int offset(String source, CelIssue issue) {
        int start = 0;
        for (int line = 1; line < issue.getSourceLocation().getLine(); line++) {
            start = source.indexOf('\n', start) + 1;
        }
        int column = Math.max(issue.getSourceLocation().getColumn(), 0);
        return source.offsetByCodePoints(start, Math.min(column, source.codePointCount(start, source.length())));
    }

    /** The place of a node: an operator's symbol, a field's dot, a call's name, or else its start. */
    int offset(CelExpr node) {
        int offset =
                source.offsetByCodePoints(0, tree.getSource().getPositionsMap().getOrDefault(node.id(), 0));
        boolean named = node.getKind() == CelExpr.ExprKind.Kind.CALL
                && Character.isLetter(node.call().function().charAt(0));
        return named ? Math.max(source.lastIndexOf(node.call().function(), offset), 0) : offset;
    }

    /** The place of the name in a field's selection or an index. */
    int offset(CelExpr node, String name) {
        int found = source.indexOf(name, offset(node));
        return found < 0 ? offset(node) : found;
    }

    /** A double literal just as it was written, if a decimal can hold that. */
    Optional<BigDecimal> digits(CelExpr literal) {
        Matcher matcher = NUMBER.matcher(source);
        if (!matcher.find(offset(literal))
                || (matcher.group(1) != null && matcher.group(1).length() > "e-999".length())) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(matcher.group());
        number = number.setScale(Math.max(number.scale(), 0));
        boolean fits = Math.max(number.precision(), number.scale()) <= Type.MAX_PRECISION;
        return fits ? Optional.of(literal.constant().doubleValue() < 0 ? number.negate() : number) : Optional.empty();
    }
}
