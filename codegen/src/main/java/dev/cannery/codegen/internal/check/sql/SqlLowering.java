package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.function.FunctionRegistry;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import net.sf.jsqlparser.expression.ArrayConstructor;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.RowGetExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import org.jspecify.annotations.Nullable;

/** Walks the expressions of one query, and hands each kind of node to the class beside it that knows it. */
final class SqlLowering {
    /** Bounds a chain of operators, which nests without parentheses. */
    private static final int MOST_DEPTH = 1_000;

    private final Query query;
    private final Scope scope;
    private final NameResolver names;
    private @Nullable FunctionRegistry functions;
    private int locals;
    private int depth;

    SqlLowering(Query query, Scope scope) {
        this.query = query;
        this.scope = scope;
        this.names = new NameResolver(this);
    }

    Operand lower(ASTNodeAccess node) {
        try {
            if (++depth > MOST_DEPTH) {
                throw Masked.tooDeep(0, MOST_DEPTH);
            }
            return at(node, value(node));
        } finally {
            depth--;
        }
    }

    /** Lowers every node, so that each one's mistakes are reported. */
    List<Operand> lowerAll(List<? extends ASTNodeAccess> nodes) {
        List<Operand> operands = new ArrayList<>();
        for (ASTNodeAccess node : nodes) {
            attempt(() -> lower(node)).ifPresent(operands::add);
        }
        if (operands.size() < nodes.size()) {
            throw SqlException.reported();
        }
        return operands;
    }

    private Expression value(ASTNodeAccess node) {
        if (node instanceof net.sf.jsqlparser.schema.Column column) {
            return names.value(column);
        } else if (node instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            return value(list.get(0));
        } else if (node instanceof RowGetExpression member) {
            return NestedAccess.field(this, value(member.getExpression()), word(member.getColumnName()));
        } else if (node instanceof ArrayExpression element && element.getIndexExpression() != null) {
            return NestedAccess.element(this, lower(element.getObjExpression()), lower(element.getIndexExpression()));
        } else if (node instanceof ArrayConstructor array) {
            return SpecialForms.array(this, lowerAll(array.getExpressions()));
        } else if (node instanceof SignedExpression signed) {
            return SqlOperators.signed(signed.getSign(), lower(signed.getExpression()));
        } else if (node instanceof NotExpression not) {
            return new Expression.Not(lower(not.getExpression()).condition("NOT"));
        } else if (node instanceof CaseExpression choice) {
            return Choices.lower(this, choice);
        } else if (node instanceof CastExpression cast) {
            String type = cast.getColDataType().getDataType();
            return Converting.cast(lower(cast.getLeftExpression()), word(type, cast));
        }
        return LiteralValues.lower(this, node)
                .or(() -> SqlCalls.lower(this, node))
                .or(() -> Predicates.lower(this, node))
                .or(() -> node instanceof BinaryExpression binary ? SqlOperators.lower(this, binary) : Optional.empty())
                .orElseThrow(() -> mistake(
                        node, "this kind of expression is not supported", "docs/sql.md lists the ones that are"));
    }

    /** Evaluates a value once for an expression that uses it several times. */
    Expression once(Operand operand, Function<Operand, Expression> body) {
        if (operand.value() instanceof Expression.Literal || operand.value() instanceof Expression.Read) {
            return body.apply(operand);
        }
        Expression.Local local = local("value", operand.type());
        return new Expression.Let(local, operand.value(), body.apply(operand.with(local)));
    }

    Expression.Local local(String name, Type type) {
        return new Expression.Local(name + "#" + locals++, type);
    }

    <T> Optional<T> attempt(Supplier<T> work) {
        return SqlException.reporting(query.source(), scope, work);
    }

    /** What a placeholder stands for. */
    Word word(String placeholder) {
        return word(placeholder, query.select());
    }

    /** What a placeholder stands for, or else the keyword itself, at a node's place. */
    Word word(String token, ASTNodeAccess node) {
        return query.masked().find(token).orElseGet(() -> new Word(Word.Role.PLAIN, token, query.offset(node)));
    }

    Operand at(ASTNodeAccess node, Expression value) {
        return new Operand(value, () -> query.offset(node));
    }

    SqlException mistake(ASTNodeAccess node, String problem, String hint) {
        return SqlException.at(query.offset(node), problem, hint);
    }

    FunctionRegistry functions() {
        if (functions == null) {
            functions = new FunctionRegistry(scope.plugins());
        }
        return functions;
    }

    Query query() {
        return query;
    }

    Scope scope() {
        return scope;
    }

    NameResolver names() {
        return names;
    }
}
