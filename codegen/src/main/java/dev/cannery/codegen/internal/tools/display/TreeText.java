package dev.cannery.codegen.internal.tools.display;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.plan.tree.DeepStack;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * Writes trees for people to read, in no language of Cannery's. {@code once(x)} is computed at the start,
 * {@code (#1 := x)} is kept for the row, and {@code #1} uses it again.
 */
public final class TreeText {
    /** The numbers of shared values, in the order in which they have been written. */
    private final List<Integer> shared = new ArrayList<>();

    /** A statement's lines. */
    public List<String> lines(Statement statement) {
        List<String> lines = new ArrayList<>();
        DeepStack.call(() -> add(statement, "", lines));
        return lines;
    }

    private List<String> add(Statement statement, String indent, List<String> lines) {
        if (statement instanceof Statement.Block block) {
            block.statements().forEach(part -> add(part, indent, lines));
            return lines;
        }
        lines.add(indent + head(statement));
        List<Statement> blocks = Trees.parts(statement).stream()
                .filter(Statement.class::isInstance)
                .map(Statement.class::cast)
                .toList();
        for (int i = 0; i < blocks.size(); i++) {
            if (i > 0 && !blocks.get(i).equals(Statement.block())) {
                lines.add(indent + "else");
            }
            add(blocks.get(i), indent + "  ", lines);
        }
        return lines;
    }

    /** A statement without the blocks that it encloses. */
    private String head(Statement statement) {
        if (statement instanceof Statement.Write write) {
            return write.column().name() + " = " + bare(write.value());
        } else if (statement instanceof Statement.Emit emit) {
            return emit.output() == 0 ? "emit" : "emit to output " + emit.output();
        } else if (statement instanceof Statement.ForEach loop) {
            return "for each " + of(loop.element()) + " in " + bare(loop.array());
        } else if (statement instanceof Statement.Declare declare) {
            return "let " + of(declare.variable()) + " = " + bare(declare.value());
        } else if (statement instanceof Statement.Assign assign) {
            return of(assign.variable()) + " = " + bare(assign.value());
        } else if (statement instanceof Statement.Labeled labeled) {
            return labeled.label() + ":";
        } else if (statement instanceof Statement.Exit exit) {
            return "exit " + exit.label();
        }
        return (kind(statement) + " " + operands(statement, ", ", this::bare)).strip();
    }

    /** An expression that stands alone, and so needs no parentheses. */
    private String bare(Expression value) {
        return operator(value)
                .map(operator -> operands(value, operator, this::of))
                .orElseGet(() -> of(value));
    }

    private String of(Expression value) {
        if (operator(value).isPresent()) {
            return "(" + bare(value) + ")";
        } else if (value instanceof Expression.Literal literal) {
            return literal.value() instanceof String text
                    ? "'" + text + "'"
                    : literal.value() instanceof byte[] bytes
                            ? "x'" + HexFormat.of().formatHex(bytes) + "'"
                            : String.valueOf(literal.value());
        } else if (value instanceof Expression.Read read) {
            return read.column().name();
        } else if (value instanceof Expression.Param param) {
            return "params." + param.name();
        } else if (value instanceof Expression.Local local) {
            return "$" + local.name().split("\\W", 2)[0];
        } else if (value instanceof Expression.Metadata metadata) {
            return metadata.key().name().toLowerCase(Locale.ROOT) + "()";
        } else if (value instanceof Expression.Field field) {
            return of(field.struct()) + "." + field.field().name();
        } else if (value instanceof Expression.Cast cast) {
            return "cast(" + bare(cast.value()) + " as " + cast.type().nullable() + ")";
        } else if (value instanceof Expression.Shared first) {
            shared.add(first.number());
            return "(#" + shared.size() + " := " + bare(first.value()) + ")";
        } else if (value instanceof Expression.Reused again) {
            return "#" + (shared.indexOf(again.number()) + 1);
        }
        return kind(value) + "(" + operands(value, ", ", this::bare) + ")";
    }

    private static Optional<String> operator(Expression value) {
        if (value instanceof Expression.Arithmetic arithmetic) {
            return Optional.of(" " + arithmetic.operator().symbol() + " ");
        } else if (value instanceof Expression.Compare compare) {
            return Optional.of(" " + compare.relation().symbol() + " ");
        } else if (value instanceof Expression.Logic logic) {
            return Optional.of(" " + logic.connective().name().toLowerCase(Locale.ROOT) + " ");
        }
        return Optional.empty();
    }

    private static String operands(Tree tree, String between, Function<Expression, String> text) {
        return Trees.parts(tree).stream()
                .filter(Expression.class::isInstance)
                .map(part -> text.apply((Expression) part))
                .collect(joining(between));
    }

    /** A function's name, or that of a kind of node. */
    private static String kind(Tree tree) {
        if (tree instanceof Expression.Call call) {
            return call.function().method().getName();
        }
        String name =
                tree instanceof Expression.Hoisted ? "once" : tree.getClass().getSimpleName();
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
