package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The {@code flatten} transform. */
@AutoService(Factory.class)
public final class Flatten extends CompiledTransform<Flatten.Options> {
    @Doc("Puts a struct's leaves in its place, as columns named by their paths.")
    @Example(
            fields = "who: struct<name: string, home: struct<city: string>>",
            yaml = "flatten: who",
            in = "{\"who\":{\"name\":\"Ann\",\"home\":{\"city\":\"Oslo\"}}}",
            out = "{\"who_name\":\"Ann\",\"who_home_city\":\"Oslo\"}")
    public record Options(
            @Shorthand @Accepts(Kind.STRUCT) @Doc("The struct.")
            Column field,

            @Default("_") @Doc("What joins the parts of a path.")
            String separator,

            @Doc(
                    "What the names start with, in place of the struct's name. The separator follows it if it ends in a letter or a digit.")
            Optional<String> prefix) {}

    public Flatten() {
        super("flatten", Options.class, "Flatten a struct", "Values", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        Column struct = options.field();
        List<Map.Entry<String, Expression>> leaves = new ArrayList<>();
        gather(new Expression.Read(struct), start(options), options.separator(), leaves);
        OutputTable output = planning.output();
        output.drop(struct.name());
        Set<String> taken = new HashSet<>(output.table().schema().names());
        int place = planning.input().schema().indexOf(struct.name());
        List<Statement> body = new ArrayList<>();
        for (Map.Entry<String, Expression> leaf : leaves) {
            if (!taken.add(leaf.getKey())) {
                planning.error(
                        struct,
                        "two columns would be named '" + leaf.getKey() + "'",
                        "choose another prefix or separator");
                return;
            }
            body.add(new Statement.Write(
                    output.set(leaf.getKey(), leaf.getValue().type()), leaf.getValue()));
            output.move(leaf.getKey(), place++);
        }
        body.add(new Statement.Emit(0));
        planning.compute(new Statement.Block(body));
    }

    private static String start(Options options) {
        String prefix = options.prefix().orElse(options.field().name());
        boolean joined = options.prefix().isEmpty() || prefix.matches("(?s).*[\\p{L}\\p{N}]");
        return joined ? prefix + options.separator() : prefix;
    }

    private static void gather(
            Expression struct, String prefix, String separator, List<Map.Entry<String, Expression>> leaves) {
        for (Column field : struct.type().fields()) {
            Expression value = new Expression.Field(struct, field);
            if (field.type().kind() == Kind.STRUCT) {
                gather(value, prefix + field.name() + separator, separator, leaves);
            } else {
                leaves.add(Map.entry(prefix + field.name(), value));
            }
        }
    }
}
