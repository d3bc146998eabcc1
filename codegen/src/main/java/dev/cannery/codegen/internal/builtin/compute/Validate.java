package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.check.cel.Cel;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.transform.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code validate} transform. */
@AutoService(Factory.class)
public final class Validate extends CompiledTransform<Validate.Options> {
    @Doc(
            "Makes a bad row of each row for which a rule is false; the message names every such rule. A null result passes.")
    @Example(
            fields = "age: int",
            yaml = "validate:\n  age-in-range: record.age >= 0 && record.age < 130\non_error: skip",
            in = "{\"age\":30}\n{\"age\":200}\n{\"age\":null}",
            out = "{\"age\":30}\n{\"age\":null}")
    public record Options(
            @Shorthand @Code("cel") @Range(min = 1) @Doc("Each rule's condition, in CEL.")
            Map<String, String> rules) {}

    public Validate() {
        super("validate", Options.class, "Validate rows", "Rows", Lineage.ROW_PRESERVING);
    }

    /** A good row costs only its tests. A bad one takes them again, to gather the names. */
    @Override
    protected void lower(Options options, CodePlanning planning) {
        Expression.Local broken = new Expression.Local(
                "broken rules", Type.array(Type.STRING.notNull()).notNull());
        List<Expression> faults = new ArrayList<>();
        List<Statement> verdict = new ArrayList<>(
                List.of(new Statement.Declare(broken, new Expression.ArrayOf(List.of(), broken.type()))));
        options.rules().forEach((name, rule) -> Cel.condition(rule, planning)
                .map(Expression.Not::new)
                .ifPresent(fault -> {
                    faults.add(fault);
                    verdict.add(new Statement.If(
                            fault, new Statement.Append(broken, Expressions.literal(name)), Statement.block()));
                }));
        if (planning.hasErrors()) {
            planning.reshape();
            return;
        }
        verdict.add(new Statement.Evaluate(Overloads.call(Rules.class, "refuse", broken)));
        Expression anyFault =
                faults.size() == 1 ? faults.get(0) : new Expression.Logic(Expression.Connective.OR, faults);
        planning.compute(new Statement.If(anyFault, new Statement.Block(verdict), new Statement.Emit(0)));
    }
}
