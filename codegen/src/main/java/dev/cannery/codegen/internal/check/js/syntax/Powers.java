package dev.cannery.codegen.internal.check.js.syntax;

import com.oracle.js.parser.Token;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import dev.cannery.internal.function.js.Arithmetic;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Rewrites {@code **} for the engine, whose own multiplies over and over and so loses digits. An operator cannot be
 * replaced as {@code Math.pow} can, so each becomes a call of a function that the engine is given.
 */
public final class Powers extends NodeVisitor<LexicalContext> {
    private final String source;

    /** What takes the place of each character that changes; the end of the script counts as one more. */
    private final NavigableMap<Integer, String> edits = new TreeMap<>();

    private final Set<Integer> seen = new HashSet<>();

    private Powers(String source) {
        super(new LexicalContext());
        this.source = source + " ";
    }

    /** Takes a script that parses. */
    public static String asCalls(String source) {
        Powers powers = new Powers(source);
        ScriptParser.tree(source).accept(powers);
        StringBuilder rewritten = new StringBuilder(source);
        powers.edits.descendingMap().forEach((at, text) -> rewritten.replace(at, at + 1, text));
        return rewritten.toString();
    }

    /** Inner operators are left first, so the text for an outer one goes around theirs. */
    @Override
    public com.oracle.js.parser.ir.Node leaveBinaryNode(BinaryNode binary) {
        boolean assigns = binary.isTokenType(TokenType.ASSIGN_EXP);
        int operator = Token.descPosition(binary.getToken());
        if ((assigns || binary.isTokenType(TokenType.EXP)) && seen.add(operator)) {
            Expression left = binary.getLhs();
            edits.put(operator, "");
            edits.put(operator + 1, assigns ? "" : ",");
            if (assigns && left instanceof IndexNode element) {
                // A key such as i++ must be evaluated once: a[k] **= b becomes power.at(a)(k)(b).
                insert(element.getStartWithoutParens(), " " + Arithmetic.POWER + ".at(");
                edits.put(source.indexOf('[', element.getBase().getFinish()), ")(");
                edits.put(element.getFinishWithoutParens() - 1, ")");
                edits.put(operator + 2, "(");
            } else if (assigns) {
                edits.put(
                        operator + 2,
                        "= " + Arithmetic.POWER + "(" + source.substring(left.getStart(), operator) + ",");
            } else {
                insert(left.getStart(), " " + Arithmetic.POWER + "(");
            }
            insert(binary.getRhs().getFinish(), ")");
        }
        return binary;
    }

    private void insert(int at, String text) {
        edits.put(at, text + edits.getOrDefault(at, source.substring(at, at + 1)));
    }
}
