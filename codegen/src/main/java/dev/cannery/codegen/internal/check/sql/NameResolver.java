package dev.cannery.codegen.internal.check.sql;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Scope;
import dev.cannery.codegen.internal.problem.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.schema.Table;

/** Finds what a dotted name means: a column and then its fields, a param, or a clock. */
final class NameResolver {
    private final SqlLowering lowering;
    private final Scope scope;
    private final Set<String> qualifiers;

    NameResolver(SqlLowering lowering) {
        this.lowering = lowering;
        this.scope = lowering.scope();
        this.qualifiers = lowering.query().qualifiers();
    }

    /** The column or field of exactly this name, or else the only one whose name differs in case. */
    static Optional<Column> find(List<Column> columns, Word name) {
        List<Column> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name.text()))
                .toList();
        Optional<Column> exact = alike.stream()
                .filter(column -> column.name().equals(name.text()))
                .findFirst();
        if (exact.isEmpty() && alike.size() > 1) {
            throw name.mistake(
                    "'" + name.text() + "' could mean "
                            + alike.stream().map(Column::name).collect(joining("' or '", "'", "'")),
                    "write it in the very case of one of them");
        }
        return exact.or(() -> alike.stream().findFirst());
    }

    Expression value(net.sf.jsqlparser.schema.Column column) {
        Expression value = value(path(column));
        if (column.getArrayConstructor() == null) {
            return value;
        }
        List<Operand> keys = lowering.lowerAll(column.getArrayConstructor().getExpressions());
        if (keys.size() != 1) {
            throw lowering.mistake(column, "expected one index in the brackets", "write x[1] or x['key']");
        }
        return NestedAccess.element(lowering, lowering.at(column, value), keys.get(0));
    }

    List<Word> path(net.sf.jsqlparser.schema.Column column) {
        List<Word> path = column.getTable() == null ? new ArrayList<>() : path(column.getTable());
        path.add(lowering.word(column.getColumnName(), column));
        return path;
    }

    List<Word> path(Table table) {
        List<Word> path = new ArrayList<>();
        for (String part : table.getNameParts()) {
            path.add(0, lowering.word(part == null ? "" : part, table));
        }
        return path;
    }

    boolean isQualifier(Word word) {
        return qualifiers.contains(word.text());
    }

    Expression value(List<Word> path) {
        Word first = path.get(0);
        List<Word> rest = path.subList(1, path.size());
        if (first.role() == Word.Role.INTERVAL) {
            throw first.mistake(
                    "an interval is no value of its own", "add it to a date or a time, or subtract it from one");
        }
        Optional<Expression> start = first.role() == Word.Role.PARAM
                ? Optional.of(param(first))
                : find(scope.input().schema().columns(), first).map(column -> read(column, first));
        if (!rest.isEmpty()
                && isQualifier(first)
                && start.filter(column -> NestedAccess.mayHave(column.type(), rest.get(0)))
                        .isEmpty()) {
            return value(rest);
        } else if (start.isEmpty() && rest.size() == 1 && first.is("params")) {
            return param(rest.get(0));
        } else if (start.isEmpty()
                && rest.isEmpty()
                && first.role() == Word.Role.PLAIN
                && first.upper().matches("CURRENT_(DATE|TIME|TIMESTAMP)")) {
            return SqlCalls.call(lowering, first, List.of());
        } else if (start.isEmpty()) {
            scope.noSuchColumn(lowering.query().source(), first.offset(), first.text());
            throw SqlException.reported();
        }
        Expression value = start.get();
        for (Word field : rest) {
            value = NestedAccess.field(lowering, value, field);
        }
        return value;
    }

    private Expression read(Column column, Word name) {
        if (scope.isUnknown(column)) {
            scope.noSuchColumn(lowering.query().source(), name.offset(), column.name());
            throw SqlException.reported();
        }
        return new Expression.Read(column);
    }

    private Expression param(Word name) {
        Type type = scope.params().get(name.text());
        if (type == null) {
            throw name.mistake(
                    "there is no param '" + name.text() + "'",
                    Hints.choices(name.text(), "params", scope.params().keySet()));
        }
        return new Expression.Param(name.text(), type);
    }
}
