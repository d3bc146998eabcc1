package dev.cannery.codegen.internal.builtin.compute;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The {@code unwind} transform. */
@AutoService(Factory.class)
public final class Unwind extends CompiledTransform<Unwind.Options> {
    @Doc("Gives one row for each element of an array, null elements too. The element takes the array's place.")
    @Example(
            fields = "id: int, tags: array<string>",
            yaml = "unwind: {field: tags, as: tag, index: position}",
            in = "{\"id\":1,\"tags\":[\"a\",\"b\"]}\n{\"id\":2,\"tags\":[]}",
            out = "{\"id\":1,\"tag\":\"a\",\"position\":0}\n{\"id\":1,\"tag\":\"b\",\"position\":1}")
    public record Options(
            @Shorthand @Accepts(Kind.ARRAY) @Doc("The array.")
            Column field,

            @Doc("The element's name. By default the array's.")
            Optional<String> as,

            @Doc("Adds a column of this name that counts from 0, and joins the primary key.")
            Optional<String> index,

            @Default("false") @Doc("Whether a null or empty array gives one row of nulls, rather than none.")
            boolean keepEmpty) {}

    public Unwind() {
        super("unwind", Options.class, "Unwind an array", "Rows", Lineage.EXPLICIT);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        Column array = options.field();
        String name = options.as().orElse(array.name());
        if (!name.equals(array.name()) && planning.input().schema().indexOf(name) >= 0) {
            planning.error(
                    name, "there is a column '" + name + "' already", "choose another name, or drop that column first");
            return;
        } else if (options.index().filter(name::equals).isPresent()) {
            planning.error(options.index(), "the element is named '" + name + "' too", "give the index another name");
            return;
        }
        OutputTable output = planning.output();
        Expression.Local element = new Expression.Local("element", array.type().element());
        Expression.Local position = new Expression.Local("position", Type.BIGINT.notNull());
        Map<Column, Expression> values = new LinkedHashMap<>();
        output.drop(array.name());
        values.put(output.set(name, options.keepEmpty() ? element.type().nullable() : element.type()), element);
        output.move(name, planning.input().schema().indexOf(array.name()));
        List<String> key = new ArrayList<>(output.table().key());
        options.index()
                .ifPresent(index ->
                        values.put(output.set(index, Type.BIGINT.withNullable(options.keepEmpty())), position));
        options.index().filter(index -> !key.isEmpty() && !key.contains(index)).ifPresentOrElse(key::add, key::clear);
        output.key(key);
        Statement whenEmpty = options.keepEmpty()
                ? row(values.keySet(), column -> new Expression.Literal(column.type(), null))
                : Statement.block();
        planning.compute(new Statement.ForEach(
                element,
                position,
                new Expression.Read(array),
                row(values.keySet(), column -> requireNonNull(values.get(column))),
                whenEmpty));
    }

    private static Statement row(Set<Column> columns, Function<Column, Expression> value) {
        Stream<Statement> writes = columns.stream().map(column -> new Statement.Write(column, value.apply(column)));
        return new Statement.Block(
                Stream.concat(writes, Stream.of(new Statement.Emit(0))).toList());
    }
}
