package dev.cannery.cdc.internal.mysql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement in the log. It is read only as far as to tell which tables it may have changed, and errs towards more. */
final class LoggedStatement {
    /** A comment but for one that is run, a string, a quoted name, a word, or any other character. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(?<skip>/\\*M?!\\d*|\\*/|/\\*.*?\\*/|(?:--\\s|#)[^\\n]*)|'(?:[^'\\\\]++|\\\\.)*+'"
                    + "|`(?<backticked>(?:[^`]++|``)*+)`|\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<word>[\\w$\\x{80}-\\x{FFFF}]++)|\\S");

    private static final Set<String> DATA =
            Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "LOAD", "SELECT", "CALL", "DO", "WITH");

    /** Clauses of {@code ALTER TABLE} that leave every row and every column's place as they were, and add no cascade. */
    private static final Pattern HARMLESS = Pattern.compile(
            "ADD (?!.*\\b(FIRST|AFTER|VERSIONING|REFERENCES)\\b).*|(DROP|RENAME|ALTER) (INDEX|KEY) .*|ALTER .* (SET|DROP) DEFAULT.*"
                    + "|(ALGORITHM|LOCK|COMMENT|AUTO_INCREMENT|FORCE|(DIS|EN)ABLE KEYS|ENGINE (= )?INNODB)\\b.*");

    private final String database;
    private final String text;
    private final List<Token> tokens = new ArrayList<>();

    /**
     * @param word in upper case if it is bare, and else a quote
     * @param name if it can be one
     */
    private record Token(String word, @Nullable String name) {}

    LoggedStatement(String database, String text) {
        this.database = database;
        this.text = text;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String quoted = token.group("backticked") != null
                    ? token.group("backticked").replace("``", "`")
                    : token.group("quoted");
            if (token.group("skip") == null) {
                String word = quoted != null || token.group().startsWith("'")
                        ? "'"
                        : token.group().toUpperCase(Locale.ROOT);
                tokens.add(new Token(word, quoted != null ? quoted : token.group("word")));
            }
        }
        if (startsWith("SET STATEMENT") && indexOf("FOR", 0) > 0) {
            tokens.subList(0, indexOf("FOR", 0) + 1).clear();
        }
    }

    private String word(int at) {
        return at < tokens.size() ? tokens.get(at).word() : "";
    }

    private String words(int from, int to) {
        return IntStream.range(from, Math.min(to, tokens.size()))
                .mapToObj(this::word)
                .collect(joining(" "));
    }

    private int indexOf(String word, int from) {
        return IntStream.range(from, tokens.size())
                .filter(at -> word(at).equals(word))
                .findFirst()
                .orElse(-1);
    }

    boolean startsWith(String words) {
        return words(0, words.split(" ").length).equals(words);
    }

    /** The name that ends a {@code SAVEPOINT} or a {@code ROLLBACK TO}. */
    String savepoint() {
        return String.valueOf(tokens.get(tokens.size() - 1).name()).toLowerCase(Locale.ROOT);
    }

    /** What follows the verb of an {@code XA} statement. */
    String xid() {
        return text.strip().split("\\s+")[2];
    }

    /** Whether it changes rows, which a log in row format would have in its place. */
    boolean changesData() {
        return DATA.contains(word(0));
    }

    /** Whether it may reach a table of this database, even through a view, a trigger or a function. */
    boolean mayReach(String otherDatabase) {
        return database.equalsIgnoreCase(otherDatabase)
                || names(0, tokens.size()).anyMatch(name -> name.database().equalsIgnoreCase(otherDatabase));
    }

    /** Whether it drops, or makes anew, a whole database. */
    boolean dropsDatabase(String name) {
        return words(0, 4).matches("(DROP|CREATE OR REPLACE) (DATABASE|SCHEMA).*")
                && name.equalsIgnoreCase(tokens.get(tokens.size() - 1).name());
    }

    /** The tables that it creates, alters, renames, truncates or drops. */
    Set<TableName> definedTables() {
        int table = indexOf("TABLE", 0);
        String verb = words(0, Math.max(table, 0));
        if (word(0).equals("TRUNCATE") || words(0, 2).matches("(DROP|RENAME) TABLES?|REPAIR .*")) {
            return names(1, tokens.size()).collect(Collectors.toSet());
        } else if (!verb.matches("CREATE( OR REPLACE)?|ALTER( ONLINE)?( IGNORE)?")) {
            return Set.of();
        }
        Set<TableName> defined = new HashSet<>(names(subject(), subject() + 1).toList());
        for (int at = subject(); word(0).equals("ALTER") && at < tokens.size(); at++) {
            if (Set.of("RENAME", "TO", "AS", "TABLE").contains(word(at))) {
                names(at + 1, at + 2).forEach(defined::add);
            }
        }
        return defined;
    }

    /** Where the name stands in {@code CREATE TABLE} or {@code ALTER TABLE}. */
    private int subject() {
        int at = indexOf("TABLE", 0) + 1;
        return word(at).equals("IF") ? indexOf("EXISTS", at) + 1 : at;
    }

    /** The names that start among these tokens, each as a table's. */
    private Stream<TableName> names(int from, int to) {
        List<TableName> names = new ArrayList<>();
        for (int at = from; at < Math.min(to, tokens.size()); at++) {
            String name = tokens.get(at).name();
            String second = word(at + 1).equals(".") && at + 2 < tokens.size()
                    ? tokens.get(at + 2).name()
                    : null;
            if (name != null) {
                names.add(second == null ? new TableName(database, name) : new TableName(name, second));
                at += second == null ? 0 : 2;
            }
        }
        return names.stream();
    }

    /** Whether it only adds columns at the end, indexes and the like, or creates what exists. */
    boolean isHarmless() {
        if (!startsWith("ALTER TABLE") && !startsWith("ALTER ONLINE TABLE")) {
            return startsWith("CREATE TABLE IF NOT EXISTS");
        }
        int start = subject() + (word(subject() + 1).equals(".") ? 3 : 1);
        int depth = 0;
        for (int at = start; at <= tokens.size(); at++) {
            depth += word(at).equals("(") ? 1 : word(at).equals(")") ? -1 : 0;
            if (at == tokens.size() || (depth == 0 && word(at).equals(","))) {
                if (!HARMLESS.matcher(words(start, at)).matches()) {
                    return false;
                }
                start = at + 1;
            }
        }
        return true;
    }
}
