package dev.cannery.codegen.internal.check.sql;

import dev.cannery.codegen.internal.plan.tree.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.LateralView;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;

/** One SELECT, parsed, with none of the clauses that look across rows. */
record Query(String source, Masked masked, PlainSelect select) {
    static final String AGGREGATE = "use the aggregate transform: aggregate: {by: [a], fields: {n: count()}}";
    private static final String LOOKUP =
            "the lookup transform is a left join with one match, and a filter after it makes an inner one; nest embeds all matches";
    private static final String SHAPE =
            "a query is SELECT items FROM name [LATERAL VIEW [OUTER] EXPLODE(x) AS c] [WHERE condition]";

    private record Clause(String name, String pattern, String hint) {}

    private static final List<Clause> ACROSS_ROWS = List.of(
            new Clause("JOIN", "JOIN", LOOKUP),
            new Clause("GROUP BY", "GROUP BY", AGGREGATE),
            new Clause("HAVING", "HAVING", "use a filter after the aggregate transform"),
            new Clause("ORDER BY", "ORDER BY", "use the sort transform: sort: [a, b desc]"),
            new Clause("DISTINCT", "DISTINCT(?! FROM)", "use the dedupe transform, or count_distinct in aggregate"),
            new Clause("OVER", "OVER", "use aggregate, and lookup to bring its results back to the rows"),
            new Clause(
                    "LIMIT",
                    "LIMIT",
                    "choose the rows with WHERE; to look at the first ones, run mvn transform:preview"),
            new Clause("UNION", "UNION", "table_merge is UNION ALL, and dedupe after it drops the repeated rows"),
            new Clause(
                    "second SELECT",
                    "(?<=. )SELECT",
                    "give each query a node of its own; lookup matches rows with another table's"));

    static Query parse(String source, Scope scope) {
        Masked masked = new Masked(source, scope.input().schema().names());
        String text = masked.text();
        refuseClauses(source, masked, scope);
        if (!text.startsWith(" SELECT")) {
            throw SqlException.at(masked.start(1), "expected SELECT", SHAPE);
        }
        CCJSqlParser parser = CCJSqlParserUtil.newParser(text);
        try {
            if (parser.Statement() instanceof PlainSelect select && parser.getToken(1).kind == CCJSqlParser.EOF) {
                return new Query(source, masked, select).checked();
            }
            throw unexpected(masked, parser.getToken(1));
        } catch (ParseException e) {
            throw unexpected(
                    masked, e.currentToken == null || e.currentToken.next == null ? parser.token : e.currentToken.next);
        } catch (TokenMgrException e) {
            throw unexpected(masked, parser.token);
        }
    }

    private static void refuseClauses(String source, Masked masked, Scope scope) {
        boolean refused = false;
        for (Clause clause : ACROSS_ROWS) {
            Matcher found = Pattern.compile("\\b" + clause.pattern() + "\\b").matcher(masked.text());
            if (found.find()) {
                scope.error(
                        source,
                        masked.start(found.start()),
                        "sql works on one row at a time, so it has no " + clause.name(),
                        clause.hint());
                refused = true;
            }
        }
        if (refused) {
            throw SqlException.reported();
        }
    }

    private static SqlException unexpected(Masked masked, Token token) {
        if (token.kind == CCJSqlParser.EOF) {
            return SqlException.at(
                    masked.start(masked.text().length()), "this is not valid SQL: it ends too soon", SHAPE);
        }
        String written = masked.source(token.absoluteBegin - 1, token.absoluteEnd - 1);
        return SqlException.at(
                masked.start(token.absoluteBegin - 1),
                "this is not valid SQL: unexpected " + written,
                SHAPE + "; a name that is a keyword stands in double quotes");
    }

    private Query checked() {
        if (select.getJoins() != null && !select.getJoins().isEmpty()) {
            throw SqlException.at(
                    offset(select.getJoins().get(0).getFromItem()),
                    "sql works on one row at a time, so it has no JOIN",
                    LOOKUP);
        } else if (select.getFromItem() != null && !(select.getFromItem() instanceof Table)) {
            throw SqlException.at(
                    offset(select.getFromItem()),
                    "expected a name after FROM",
                    "name a table of the node's input, or write FROM dual for each of them");
        }
        return this;
    }

    List<SelectItem<?>> items() {
        return select.getSelectItems();
    }

    List<LateralView> views() {
        return select.getLateralViews() == null ? List.of() : select.getLateralViews();
    }

    Optional<ASTNodeAccess> where() {
        return Optional.ofNullable(select.getWhere());
    }

    /** The names that may stand before a column's: the parts of the one after FROM, and the aliases. */
    Set<String> qualifiers() {
        List<String> placeholders = new ArrayList<>();
        if (select.getFromItem() instanceof Table table) {
            placeholders.addAll(table.getNameParts());
            Optional.ofNullable(table.getAlias()).ifPresent(alias -> placeholders.add(alias.getName()));
        }
        views().stream()
                .map(LateralView::getTableAlias)
                .filter(Objects::nonNull)
                .forEach(alias -> placeholders.add(alias.getName()));
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String placeholder : placeholders) {
            masked.find(placeholder).ifPresent(word -> {
                names.add(word.text());
                names.addAll(List.of(word.text().split("\\.")));
            });
        }
        return names;
    }

    /** Where a node starts, or its first word if the parser kept no place for it. */
    int offset(ASTNodeAccess node) {
        Node parsed = node.getASTNode();
        return parsed != null
                ? masked.start(parsed.jjtGetFirstToken().absoluteBegin - 1)
                : masked.find(node.toString()).map(Word::offset).orElse(0);
    }

    /** An item as it was written, on one line. */
    String written(SelectItem<?> item) {
        Node parsed = item.getASTNode();
        return masked.source(parsed.jjtGetFirstToken().absoluteBegin - 1, parsed.jjtGetLastToken().absoluteEnd - 1)
                .replaceAll("\\s*\\n\\s*", " ");
    }
}
