package dev.cannery.codegen.internal.check.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.junit.jupiter.api.Test;

/** What JSqlParser makes of a query that is not masked. If it ever reads these rightly, {@link Masked} may go. */
class MaskedTest {
    private static Expression firstItem(String query) throws ParseException {
        return ((PlainSelect) CCJSqlParserUtil.newParser(query).Statement())
                .getSelectItem(0)
                .getExpression();
    }

    private static Expression firstItemMasked(String query) throws ParseException {
        return firstItem(new Masked(query, List.of("key", "a.b")).text());
    }

    @Test
    void theParserTakesAColumnForAnotherDialectsKeyword() throws ParseException {
        assertThat(firstItem("SELECT key + 1 FROM t")).isNotInstanceOf(Addition.class);
        assertThat(firstItemMasked("SELECT key + 1 FROM t")).isInstanceOf(Addition.class);
    }

    @Test
    void theParserSplitsAQuotedNameAtItsDot() throws ParseException {
        assertThat(((Column) firstItem("SELECT \"a.b\" FROM t")).getTable()).isNotNull();
        assertThat(((Column) firstItemMasked("SELECT \"a.b\" FROM t")).getTable())
                .isNull();
    }

    @Test
    void theParserMisreadsABackslashBeforeAQuote() throws ParseException {
        String query = "SELECT 'a\\''b' FROM t";
        assertThat(firstItem(query)).hasToString("'a\\'");
        assertThat(new Masked(query, List.of()).find(firstItemMasked(query).toString()))
                .map(Word::text)
                .contains("a\\'b");
    }
}
