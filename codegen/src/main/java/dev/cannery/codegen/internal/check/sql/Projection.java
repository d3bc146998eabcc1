package dev.cannery.codegen.internal.check.sql;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import dev.cannery.codegen.internal.problem.Hints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import net.sf.jsqlparser.expression.RowGetExpression;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.SelectItem;

/** Makes the output of a SELECT's items. Each sees the input's columns, and a bare one is carried at no cost. */
final class Projection {
    private final SqlLowering lowering;
    private final CodePlanning planning;
    private final Map<String, Expression> items = new LinkedHashMap<>();

    Projection(SqlLowering lowering, CodePlanning planning) {
        this.lowering = lowering;
        this.planning = planning;
    }

    void plan(List<SelectItem<?>> written) {
        for (SelectItem<?> item : written) {
            lowering.attempt(() -> {
                add(item);
                return item;
            });
        }
        List<Optional<String>> key =
                planning.input().key().stream().map(this::heir).toList();
        OutputTable output = planning.output();
        output.clear();
        List<Statement> body = new ArrayList<>();
        items.forEach((name, value) -> {
            if (value instanceof Expression.Read read) {
                output.carry(name, read.column());
            } else {
                Column column =
                        value.equals(Expressions.NULL) ? planning.setUnknown(name) : output.set(name, value.type());
                body.add(new Statement.Write(column, value));
            }
        });
        if (key.stream().allMatch(Optional::isPresent)) {
            output.key(key.stream().map(Optional::orElseThrow).toList());
        }
        body.add(new Statement.Emit(0));
        planning.compute(body.size() == 1 ? body.get(0) : new Statement.Block(body));
    }

    private void add(SelectItem<?> item) {
        if (item.getExpression() instanceof AllColumns all) {
            addAll(item, all);
            return;
        }
        // After a mistake the column is still there, as a null of no type, for the checks that follow.
        Expression value = lowering.attempt(() -> lowering.lower(item.getExpression()))
                .map(operand -> operand.isNull() ? new Expression.Literal(Type.STRING, null) : operand.value())
                .orElse(Expressions.NULL);
        put(item, name(item, value), value);
    }

    private String name(SelectItem<?> item, Expression value) {
        ASTNodeAccess node = item.getExpression();
        if (item.getAlias() != null) {
            return lowering.word(item.getAlias().getName(), item).text();
        } else if (node instanceof net.sf.jsqlparser.schema.Column column && column.getArrayConstructor() == null) {
            return value instanceof Expression.Read read
                    ? read.column().name()
                    : value instanceof Expression.Field field
                            ? field.field().name()
                            : lowering.word(column.getColumnName(), item).text();
        }
        return node instanceof RowGetExpression member
                ? lowering.word(member.getColumnName(), item).text()
                : lowering.query().written(item);
    }

    /** The columns of the input, or the fields of a struct. */
    private void addAll(SelectItem<?> item, AllColumns all) {
        if (item.getAlias() != null) {
            throw lowering.mistake(item, "* cannot have a name", "leave columns out with * EXCEPT (a, b)");
        }
        List<Word> path =
                all instanceof AllTableColumns owned ? lowering.names().path(owned.getTable()) : List.of();
        Optional<Expression> struct = path.stream().allMatch(lowering.names()::isQualifier)
                ? Optional.empty()
                : Optional.of(lowering.names().value(path));
        if (struct.isPresent() && struct.get().type().kind() != Kind.STRUCT) {
            throw lowering.mistake(
                    item,
                    struct.get().type().nullable() + " has no fields for * to take",
                    "* goes with the table or a struct");
        }
        List<Column> columns = struct.map(owner -> owner.type().fields())
                .orElse(planning.input().schema().columns());
        List<Column> kept = new ArrayList<>(columns);
        if (all.getExceptColumns() != null) {
            for (net.sf.jsqlparser.schema.Column excepted : all.getExceptColumns()) {
                Word name = lowering.word(excepted.getColumnName(), item);
                kept.remove(NameResolver.find(columns, name)
                        .orElseThrow(() -> name.mistake(
                                "there is no column '" + name.text() + "' to leave out",
                                Hints.choices(
                                        name.text(),
                                        "columns",
                                        Schema.of(columns).names()))));
            }
        }
        for (Column column : kept) {
            put(
                    item,
                    column.name(),
                    struct.isPresent() ? new Expression.Field(struct.get(), column) : new Expression.Read(column));
        }
    }

    private void put(SelectItem<?> item, String name, Expression value) {
        if (name.isEmpty()) {
            throw lowering.mistake(item, "this column would have an empty name", "give it one");
        } else if (items.putIfAbsent(name, value) != null) {
            throw lowering.mistake(
                    item,
                    "two columns would be named '" + name + "'",
                    "give one another name with AS, or write * EXCEPT (" + name + ")");
        }
    }

    /** The item that stands for a column of the key: the column itself, else its cast, else what replaces it, as with set. */
    private Optional<String> heir(String column) {
        Predicate<Tree> bare = value ->
                value instanceof Expression.Read read && read.column().name().equals(column);
        Optional<Expression> namesake = Optional.ofNullable(items.get(column));
        return namesake.filter(bare)
                .map(value -> column)
                .or(() -> first(bare))
                .or(() -> first(value -> value instanceof Expression.Cast cast && bare.test(cast.value())))
                .or(() -> namesake.filter(value -> Trees.all(value).stream().anyMatch(bare))
                        .map(value -> column));
    }

    private Optional<String> first(Predicate<Tree> test) {
        return items.entrySet().stream()
                .filter(item -> test.test(item.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
