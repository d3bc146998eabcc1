package dev.cannery.codegen.internal.js.lower;

import static dev.cannery.codegen.internal.function.Functions.call;
import static dev.cannery.codegen.internal.tree.Expressions.literal;

import dev.cannery.api.data.Column;
import dev.cannery.codegen.internal.js.infer.Outline;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.codegen.internal.tree.Expressions;
import dev.cannery.codegen.internal.tree.Scope;
import dev.cannery.codegen.internal.tree.Statement;
import dev.cannery.internal.js.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** One pass over a script, and the parts that share its work. */
public final class Lowering {
    final Body body;
    final Operators operators;
    final Outline outline;
    final Scope scope;
    final Set<String> assigned;
    final Statements statements;
    final Values values;
    final Targets targets;
    final Calls calls;
    final Fields fields;
    final Returns returns;
    Bindings bindings = new Bindings(null);

    private Lowering(Guesses guesses, Set<String> assigned, Outline outline, List<Column> written, Scope scope) {
        this.body = new Body(guesses);
        this.operators = new Operators(body);
        this.outline = outline;
        this.scope = scope;
        this.assigned = assigned;
        this.statements = new Statements(this);
        this.values = new Values(this);
        this.targets = new Targets(this);
        this.calls = new Calls(this);
        this.fields = new Fields(this);
        this.returns = new Returns(this, written);
    }

    /**
     * The step that runs a script and writes these columns.
     *
     * @throws Unsupported if it needs the engine
     */
    public static Statement lower(Node script, Outline outline, List<Column> written, Duration timeout, Scope scope) {
        Guesses guesses = new Guesses();
        Set<String> assigned = script.assignedNames();
        while (true) {
            Statement step = new Lowering(guesses, assigned, outline, written, scope).pass(script, timeout);
            if (!guesses.grew()) {
                return step;
            }
        }
    }

    private Statement pass(Node script, Duration timeout) {
        return body.block(() -> {
            if (body.guesses.needs(Guesses.Need.HEAP)) {
                body.add(new Statement.Declare(Body.HEAP, Expressions.NULL));
            }
            if (body.guesses.needs(Guesses.Need.TIMER)) {
                body.add(new Statement.Declare(
                        Body.TIMER, call(Timer.class, "start", literal(scope.node()), literal(timeout.toMillis()))));
            }
            body.decodeTexts();
            bindings.put("params", Bindings.Given.PARAMS);
            bindings.put("record", fields.begin());
            Node block = script.part(0);
            statements.run(block);
            if (!Statements.endsInExit(block)) {
                returns.value(Operands.UNDEFINED);
            }
        });
    }

    /** Runs code that sees other names. */
    void within(Bindings inner, Runnable code) {
        Bindings outer = bindings;
        bindings = inner;
        code.run();
        bindings = outer;
    }
}
