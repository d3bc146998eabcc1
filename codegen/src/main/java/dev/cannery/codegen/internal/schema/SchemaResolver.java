package dev.cannery.codegen.internal.schema;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Planning;
import dev.cannery.codegen.internal.infer.Inference;
import dev.cannery.codegen.internal.problem.Hints;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns a source's {@code schema} into a table: first the columns from wherever they come, then what it adds to them. */
public final class SchemaResolver {
    private final SchemaOptions options;
    private final Planning planning;

    public SchemaResolver(SchemaOptions options, Planning planning) {
        this.options = options;
        this.planning = planning;
    }

    /**
     * The table, or nothing after errors.
     *
     * @param source gives the source's own options, which say how a sample is spelt
     */
    public Optional<Table> resolve(String name, Supplier<Optional<?>> source) {
        if (options.infer().isPresent() && options.fields().isPresent()) {
            planning.error(
                    options.infer().get(),
                    "a schema takes either fields or infer",
                    "to correct inferred types, use override");
            return Optional.empty();
        } else if (options.infer().isPresent()) {
            return source.get()
                    .flatMap(read -> Inference.plan(options.infer().get(), read, planning))
                    .map(schema -> amend(new Table(name, schema)));
        } else if (options.fields().isEmpty()) {
            planning.error(options, "the schema names no columns", "add fields, such as {id: bigint, name: string}");
            return Optional.empty();
        }
        List<Column> columns = new ArrayList<>();
        options.fields().get().forEach((column, type) -> columns.add(new Column(column, type)));
        return Optional.of(amend(new Table(name, Schema.of(columns))));
    }

    /** Applies {@code override}, {@code sensitive} and {@code primary_key}. */
    public Table amend(Table table) {
        Schema schema = table.schema();
        known(options.override().keySet(), schema);
        List<String> sensitive = known(options.sensitive(), schema);
        List<Column> columns = schema.columns().stream()
                .map(column -> new Column(
                        column.name(),
                        options.override().getOrDefault(column.name(), column.type()),
                        column.sensitive() || sensitive.contains(column.name())))
                .toList();
        List<String> key =
                options.primaryKey().map(names -> known(names, schema)).orElse(table.key());
        return new Table(table.name(), Schema.of(columns), key, table.changes(), table.bounded());
    }

    private List<String> known(Collection<String> names, Schema schema) {
        List<String> found = new ArrayList<>();
        for (String name : names) {
            if (schema.indexOf(name) < 0) {
                planning.error(
                        name,
                        "the schema has no column '" + name + "'",
                        Hints.choices(name, "columns", schema.names()));
            } else if (found.contains(name)) {
                planning.error(name, "'" + name + "' is named twice", "name it once");
            } else {
                found.add(name);
            }
        }
        return found;
    }
}
