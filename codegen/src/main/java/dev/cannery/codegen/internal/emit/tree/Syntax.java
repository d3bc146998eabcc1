package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds Java expressions with no more parentheses than they need. */
final class Syntax {
    static final CodeBlock TRUE = CodeBlock.of("true");
    static final CodeBlock FALSE = CodeBlock.of("false");

    /** A field costs four bytecodes and a call five; each stands behind a space or before a parenthesis. */
    private static final int BYTECODES_PER_TOKEN = 5;

    private Syntax() {}

    static int weight(CodeBlock code) {
        return BYTECODES_PER_TOKEN
                * (2
                        + (int) code.toString()
                                .chars()
                                .filter(c -> c == ' ' || c == '(')
                                .count());
    }

    /** The expression, fit to stand beside any operator or before a dot. */
    static CodeBlock operand(CodeBlock code) {
        String outermost = outermost(code);
        return parenthesised(code, outermost.contains(" ") || outermost.startsWith("-") || outermost.startsWith("!"));
    }

    static CodeBlock binary(CodeBlock left, String operator, CodeBlock right) {
        return CodeBlock.of("$L $L $L", operand(left), operator, operand(right));
    }

    static CodeBlock method(CodeBlock target, String name, Object... arguments) {
        return CodeBlock.of("$L.$L($L)", operand(target), name, list(List.of(arguments)));
    }

    static CodeBlock call(Class<?> owner, String name, Object... arguments) {
        return CodeBlock.of("$T.$L($L)", owner, name, list(List.of(arguments)));
    }

    static CodeBlock list(List<?> items) {
        return items.stream().map(item -> CodeBlock.of("$L", item)).collect(CodeBlock.joining(", "));
    }

    static CodeBlock cast(Object type, CodeBlock code) {
        return CodeBlock.of("($T) $L", type, operand(code));
    }

    static CodeBlock choose(CodeBlock condition, CodeBlock then, CodeBlock otherwise) {
        if (condition.equals(FALSE)) {
            return otherwise;
        }
        return CodeBlock.of(
                "$L ? $L : $L", parenthesised(condition, outermost(condition).contains("?")), then, otherwise);
    }

    static CodeBlock not(CodeBlock condition) {
        return switch (condition.toString()) {
            case "true" -> FALSE;
            case "false" -> TRUE;
            default -> CodeBlock.of("!$L", operand(condition));
        };
    }

    static CodeBlock and(List<CodeBlock> conditions) {
        return join(conditions, " && ", TRUE, "||");
    }

    static CodeBlock or(List<CodeBlock> conditions) {
        return join(conditions, " || ", FALSE, "&&");
    }

    private static CodeBlock join(List<CodeBlock> conditions, String operator, CodeBlock neutral, String other) {
        // By their text, since a code block prints itself anew for every comparison.
        Map<String, CodeBlock> distinct = new LinkedHashMap<>();
        conditions.forEach(condition -> distinct.putIfAbsent(condition.toString(), condition));
        distinct.remove(neutral.toString());
        List<CodeBlock> kept = List.copyOf(distinct.values());
        if (kept.size() <= 1) {
            return kept.isEmpty() ? neutral : kept.get(0);
        }
        return kept.stream()
                .map(code -> {
                    String outermost = outermost(code);
                    return parenthesised(code, outermost.contains("?") || outermost.contains(other));
                })
                .collect(CodeBlock.joining(operator));
    }

    private static CodeBlock parenthesised(CodeBlock code, boolean needed) {
        return needed ? CodeBlock.of("($L)", code) : code;
    }

    /** The text of an expression, without what stands in its parentheses and string literals. */
    private static String outermost(CodeBlock code) {
        String text = code.toString();
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        int at = 0;
        while (at < text.length()) {
            char character = text.charAt(at);
            at += quoted && character == '\\' ? 2 : 1;
            if (quoted || character == '"') {
                quoted ^= character == '"';
            } else if (character == '(' || character == ')') {
                depth += character == '(' ? 1 : -1;
            } else if (depth == 0) {
                outermost.append(character);
            }
        }
        return outermost.toString();
    }
}
