package dev.cannery.codegen.internal.check.sql;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.check.function.Constants;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query in which each name and text is replaced by its number, and only our own keywords are left.
 *
 * <p>JSqlParser knows every dialect at once, and so misreads plain SQL without a word: {@code key + 1} is a KEY
 * expression, {@code "a.b"} two names, and a backslash before a quote ends the text. {@code MaskedTest} shows each.
 * It also keeps no position for many names. Masked, it sees nothing that it could misread, and each name has a position.
 */
final class Masked {
    private static final String NAME_PREFIX = "n_";
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+";
    private static final Pattern PLACEHOLDER = Pattern.compile("(?:" + NAME_PREFIX + "|')(\\d+)");
    private static final Pattern TOKEN = Pattern.compile(
            "(?<space>\\s++|--[^\\n]*+|/\\*.*?\\*/)"
                    + "|(?<interval>INTERVAL\\s*+(?:'\\s*+[-+]?\\d++\\s++[a-z]++\\s*+'|'?[-+]?\\b\\d++'?\\s++[a-z]++))"
                    + "|(?<kept>X'[^']*+'|(?:LATERAL\\s++VIEW(?:\\s++OUTER)?|(?:GROUP|ORDER)\\s++BY|AT\\s++TIME\\s++ZONE)\\b"
                    + "|(?:DATE|TIME|TIMESTAMP(?:TZ|\\s++WITH\\s++TIME\\s++ZONE)?)(?=\\s*+')"
                    + "|(?:TRIM|EXTRACT|SUBSTRING|SUBSTR|POSITION)(?=\\s*+\\()|ARRAY(?=\\s*+\\[)"
                    + "|(?>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?\\d++)?)(?![\\p{L}_]))"
                    + "|(?<quoted>'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`)"
                    + "|\\$\\{(?<param>[^}]*+)}"
                    + "|::\\s*+(?<type>" + NAME + "(?:\\s*+\\([\\d\\s,]*+\\))?)"
                    + "|(?<word>" + NAME + ")"
                    + "|<>|[<>!]=|\\|\\||/(?![/*])|=(?!=)|[-+*%<>(),.;\\[\\]]",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern TABLE = Pattern.compile("[\\p{L}\\p{N}_${}]++(?:[-.][\\p{L}\\p{N}_${}]++)*+");

    private static final Pattern DOTTED = Pattern.compile(" (n_\\d+(?:\\.n_\\d+)*+)( AS| n_)?");

    private static final Set<String> RESERVED =
            words("SELECT FROM WHERE AS AND OR NOT IN IS NULL TRUE FALSE CASE WHEN THEN ELSE BETWEEN LIKE DISTINCT");

    /** Keywords, unless the input has a column of that name. */
    private static final Set<String> YIELDING =
            words("ILIKE RLIKE REGEXP ESCAPE LEADING TRAILING BOTH FOR JOIN HAVING LIMIT UNION OVER WITH");

    private static final int MOST_DEPTH = 100;

    private final String source;
    private final Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final StringBuilder text = new StringBuilder();
    private final List<Word> words = new ArrayList<>();

    /** From the start of each token here to its start in the source, and likewise for its end. */
    private final NavigableMap<Integer, Integer> starts = new TreeMap<>(Map.of(0, 0));

    private final NavigableMap<Integer, Integer> ends = new TreeMap<>(Map.of(0, 0));

    /** The token before each parenthesis that is still open. */
    private final Deque<String> open = new ArrayDeque<>();

    /** Where the masked text goes on after the query's FROM, or -1. */
    private int afterFrom = -1;

    private String previous = "";
    private int openCases;
    private int openBrackets;
    private int at;

    Masked(String source, Collection<String> columns) {
        this.source = source;
        this.columns.addAll(columns);
        Matcher token = TOKEN.matcher(source);
        Matcher table = TABLE.matcher(source);
        while (at < source.length()) {
            if (previous.equals("FROM")
                    && open.isEmpty()
                    && table.region(at, source.length()).lookingAt()) {
                add(name(Word.Role.PLAIN, table.group(), at), table.end());
            } else if (!token.region(at, source.length()).lookingAt()) {
                throw unreadable();
            } else if (token.group("space") != null) {
                at = token.end();
            } else {
                refuseBareDate();
                take(token);
            }
        }
        starts.put(text.length(), ends.lastEntry().getValue());
    }

    private static Set<String> words(String spaced) {
        return Set.of(spaced.split(" "));
    }

    private void refuseBareDate() {
        Constants.bareDate(source, at).ifPresent(date -> {
            throw SqlException.at(
                    at,
                    Constants.bareDateProblem(date),
                    "a date or a text stands in quotes: '" + date
                            + "'; for arithmetic, put spaces around the operators");
        });
    }

    private void take(Matcher token) {
        String written = token.group();
        String upper = written.toUpperCase(Locale.ROOT);
        if (token.group("quoted") != null) {
            String quote = written.substring(0, 1);
            String name = name(
                    Word.Role.QUOTED, written.substring(1, written.length() - 1).replace(quote + quote, quote), at);
            add(quote.equals("'") ? "'" + name.substring(NAME_PREFIX.length()) + "'" : name, token.end());
        } else if (token.group("interval") != null) {
            add(
                    name(
                            Word.Role.INTERVAL,
                            written.substring("INTERVAL".length())
                                    .replace('\'', ' ')
                                    .strip(),
                            at),
                    token.end());
        } else if (token.group("param") != null) {
            add(name(Word.Role.PARAM, token.group("param"), at), token.end());
        } else if (token.group("type") != null) {
            add("::" + name(Word.Role.PLAIN, token.group("type"), token.start("type")), token.end());
        } else if (upper.equals("AS")
                && !open.isEmpty()
                && (open.peek().equals("CAST") || open.peek().equals("TRY_CAST"))) {
            castType(token.end());
        } else if (token.group("word") != null && !isKeyword(upper)) {
            add(name(Word.Role.PLAIN, written, at), token.end());
            previous = RESERVED.contains(upper) ? previous : upper;
        } else {
            switch (upper) {
                case "(" -> open.push(previous);
                case ")" -> open.poll();
                case "CASE" -> openCases++;
                case "END" -> openCases--;
                case "[" -> openBrackets++;
                case "]" -> openBrackets--;
                default -> {}
            }
            if (open.size() + openCases + openBrackets > MOST_DEPTH) {
                throw tooDeep(at, MOST_DEPTH);
            }
            boolean operand = previous.equals("DISTINCT") && upper.equals("FROM");
            add(upper.replaceAll("\\s+", " "), token.end());
            previous = operand ? "DISTINCT FROM" : previous;
            afterFrom = afterFrom < 0 && previous.equals("FROM") && open.isEmpty() ? text.length() : afterFrom;
        }
    }

    private boolean isKeyword(String word) {
        if (previous.equals(".") || (previous.equals("AS") && !RESERVED.contains(word))) {
            return false;
        }
        return switch (word) {
            case "END" -> openCases > 0 && endsValue();
            case "UNKNOWN" -> previous.equals("IS") || (previous.equals("NOT") && !columns.contains(word));
            case "EXCEPT", "EXCLUDE" -> previous.equals("*") && !columns.contains(word);
            default -> RESERVED.contains(word) || (YIELDING.contains(word) && !columns.contains(word));
        };
    }

    /** Whether a value ends here, so that no name can follow. */
    private boolean endsValue() {
        return previous.matches("NULL|TRUE|FALSE|.*[\\p{L}\\p{N}_$'.)\\]]")
                && (!RESERVED.contains(previous) || previous.matches("NULL|TRUE|FALSE"));
    }

    /** Makes the type of a CAST its second argument, since our types are not JSqlParser's. */
    private void castType(int from) {
        int end = from;
        for (int depth = 0; end < source.length() && (depth > 0 || source.charAt(end) != ')'); end++) {
            depth += source.charAt(end) == '(' ? 1 : source.charAt(end) == ')' ? -1 : 0;
        }
        String type = source.substring(from, end).stripLeading();
        add(", " + name(Word.Role.PLAIN, type.strip(), end - type.length()), end);
    }

    private String name(Word.Role role, String meant, int offset) {
        words.add(new Word(role, meant, offset));
        return NAME_PREFIX + (words.size() - 1);
    }

    private void add(String token, int end) {
        text.append(token.equals(".") || previous.equals(".") ? "" : " ");
        starts.put(text.length(), at);
        text.append(token);
        ends.put(text.length(), end);
        previous = token;
        at = end;
    }

    static SqlException tooDeep(int offset, int limit) {
        return SqlException.at(
                offset, "the query nests over " + limit + " deep", "compute its parts in an earlier node");
    }

    private SqlException unreadable() {
        char first = source.charAt(at);
        String hint =
                switch (first) {
                    case '\'', '"', '`' -> "close the quotes; a quote inside them is written twice";
                    case '/' -> "a comment starts with --, or stands between /* and */";
                    case '=' -> "compare with =, not ==";
                    case '&', '|', '!' -> "write AND, OR and NOT";
                    case ':', '?', '$', '@' -> "a param is written ${name}";
                    default -> "a name that starts with a digit or holds other signs stands in double quotes";
                };
        return SqlException.at(
                at, "this is not valid SQL: unexpected " + Character.toString(source.codePointAt(at)), hint);
    }

    /** What the parser is given. */
    String text() {
        return text.toString();
    }

    /** The name after FROM, if there is one. */
    Optional<From> from() {
        Matcher dotted = DOTTED.matcher(text);
        if (afterFrom < 0 || !dotted.region(afterFrom, text.length()).lookingAt()) {
            return Optional.empty();
        }
        String name = PLACEHOLDER
                .matcher(dotted.group(1))
                .results()
                .map(part -> words.get(Integer.parseInt(part.group(1))).text())
                .collect(joining("."));
        return Optional.of(new From(
                name, start(dotted.start(1)), ends.floorEntry(dotted.end(1)).getValue(), dotted.group(2) != null));
    }

    /** The first word in a piece of the masked text. */
    Optional<Word> find(String piece) {
        Matcher placeholder = PLACEHOLDER.matcher(piece);
        return placeholder.find() && !piece.startsWith("X'")
                ? Optional.of(words.get(Integer.parseInt(placeholder.group(1))))
                : Optional.empty();
    }

    /** The place in the source of the token that holds a place of the masked text. */
    int start(int masked) {
        return starts.floorEntry(Math.max(masked, 0)).getValue();
    }

    /** The source of the tokens between two places of the masked text. */
    String source(int from, int to) {
        return source.substring(start(from), Math.max(ends.floorEntry(to).getValue(), start(from)));
    }
}
