package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.api.data.Column;
import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.js.Members;
import dev.cannery.internal.function.js.Prototypes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The record. While a script only names its fields, it is never made: a field is read from its cell, or is a variable
 * if it is written or is an object.
 */
final class Fields {
    private final JsLowering lowering;
    private final Body body;
    private final Map<String, Body.Variable> variables = new HashMap<>();

    Fields(JsLowering lowering) {
        this.lowering = lowering;
        this.body = lowering.body;
    }

    /** What {@code record} stands for. */
    Bindings.Binding begin() {
        if (lowering.assigned.contains("record") || body.guesses.needs(Guesses.Need.WHOLE_RECORD)) {
            Expression[] entries = lowering.outline.touched().stream()
                    .flatMap(column -> Stream.of(Expressions.literal(column.name()), arrived(column.name())))
                    .toArray(Expression[]::new);
            return new Bindings.Mutable(
                    body.variable("record", Bindings.Given.RECORD, call(Members.class, "object", entries)));
        }
        body.guesses.fields().forEach(name -> variables.put(name, body.variable(name, name, arrived(name))));
        return Bindings.Given.RECORD;
    }

    /** Stands in for the record as a value, until the next pass makes it one. */
    Expression whole() {
        body.guesses.need(Guesses.Need.WHOLE_RECORD);
        return Operands.UNDEFINED;
    }

    boolean isRecord(ScriptNode node) {
        return lowering.bindings.of(node) == Bindings.Given.RECORD;
    }

    /** The name of the record's field that a node is. */
    Optional<String> nameOf(ScriptNode node) {
        return node.is(NodeKind.MEMBER) && isRecord(node.part(0))
                ? node.key().filter(name -> !Prototypes.has("Object", name))
                : Optional.empty();
    }

    /** The column that a node reads, if the script never writes it. */
    Optional<Column> column(ScriptNode node) {
        return nameOf(node)
                .filter(name -> !variables.containsKey(name))
                .flatMap(lowering.scope.input().schema()::find);
    }

    private Expression arrived(String name) {
        return lowering.scope
                .input()
                .schema()
                .find(name)
                .map(Expression.Read::new)
                .map(Operands::view)
                .orElse(Operands.UNDEFINED);
    }

    Expression read(String name) {
        if (lowering.scope
                .input()
                .schema()
                .find(name)
                .filter(column -> column.type().kind().isNested())
                .isPresent()) {
            body.guesses.needField(name);
        }
        Body.Variable variable = variables.get(name);
        return variable == null ? arrived(name) : variable.value();
    }

    void write(String name, Expression value) {
        body.guesses.needField(name);
        Body.Variable variable = variables.get(name);
        if (variable != null) {
            body.assign(variable, value);
        }
    }
}
