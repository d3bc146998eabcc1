package dev.cannery.codegen.internal.check.sql;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.check.function.CallBuilder;
import dev.cannery.codegen.internal.plan.tree.DeepStack;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.statement.select.LateralView;

/** The {@code sql} transform: a step for each lateral view, then one for WHERE, then one for the items. */
@AutoService(Factory.class)
public final class SqlFactory extends CompiledTransform<SqlFactory.Options> {
    @Doc("Computes each row with one SELECT, which may have lateral views and a WHERE.")
    @Example(
            fields = "name: string, age: int",
            yaml = "sql: SELECT UPPER(name) AS name, age FROM people WHERE age >= 18",
            in = "{\"name\":\"Ann\",\"age\":30}\n{\"name\":\"Bo\",\"age\":12}",
            out = "{\"name\":\"ANN\",\"age\":30}")
    public record Options(
            @Shorthand @Code("sql") @Doc("The SELECT.") String query) {}

    public SqlFactory() {
        super("sql", Options.class, "SQL", "Code", Lineage.EXPLICIT);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        Optional<List<String>> meant = SqlException.reporting(options.query(), planning, () -> From.of(options.query())
                .map(from -> from.choose(planning.tables(), planning.namespace()))
                .orElse(planning.tables()));
        if (meant.isEmpty()) {
            return;
        } else if (!meant.get().contains(planning.input().name())) {
            planning.pass();
            return;
        }
        DeepStack.call(() -> SqlException.reporting(options.query(), planning, () -> {
            Query query = Query.parse(options.query(), planning);
            SqlLowering lowering = new SqlLowering(query, planning);
            query.views().forEach(view -> explode(view, lowering, planning));
            query.where()
                    .flatMap(where ->
                            lowering.attempt(() -> lowering.lower(where).condition("WHERE")))
                    .ifPresent(
                            test -> planning.compute(new Statement.If(test, new Statement.Emit(0), Statement.block())));
            new Projection(lowering, planning).plan(query.items());
            return query;
        }));
    }

    private static void explode(LateralView view, SqlLowering lowering, CodePlanning planning) {
        Word generator = lowering.word(view.getGeneratorFunction().getName());
        List<Operand> arguments = SqlCalls.arguments(lowering, view.getGeneratorFunction());
        if (!generator.is("EXPLODE")
                || arguments.size() != 1
                || view.getColumnAlias().getAliasColumns() != null) {
            throw generator.mistake(
                    "a lateral view explodes one array into one column", "write LATERAL VIEW EXPLODE(array) AS name");
        }
        Operand array = arguments.get(0);
        if (array.kind() != Kind.ARRAY && array.kind() != Kind.JSON) {
            throw array.mistake(
                    "EXPLODE takes an array, but this is " + array.typeName(),
                    "SPLIT(text, separator) makes an array of a text");
        }
        Expression elements =
                array.kind() == Kind.JSON ? CallBuilder.cast(array.value(), Type.array(Type.JSON)) : array.value();
        Expression.Local element = lowering.local("element", elements.type().element());
        Word alias = lowering.word(view.getColumnAlias().getName());
        String name = NameResolver.find(planning.input().schema().columns(), alias)
                .map(Column::name)
                .orElse(alias.text());
        Column column =
                planning.output().set(name, view.isUsingOuter() ? element.type().nullable() : element.type());
        planning.output().key(List.of());
        planning.compute(new Statement.ForEach(
                element,
                lowering.local("index", Type.BIGINT.notNull()),
                elements,
                row(column, element),
                view.isUsingOuter() ? row(column, new Expression.Literal(column.type(), null)) : Statement.block()));
    }

    private static Statement row(Column column, Expression value) {
        return Statement.block(new Statement.Write(column, value), new Statement.Emit(0));
    }
}
