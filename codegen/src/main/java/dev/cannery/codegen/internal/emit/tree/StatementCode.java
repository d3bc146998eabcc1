package dev.cannery.codegen.internal.emit.tree;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.function.Containers;
import java.util.ArrayList;
import java.util.List;

/** Emits statements. */
final class StatementCode {
    private StatementCode() {}

    static void emit(StepCode out, Statement statement) {
        if (statement instanceof Statement.Block block) {
            block.statements().forEach(part -> emit(out, part));
        } else if (statement instanceof Statement.Write write) {
            write(out, write);
        } else if (statement instanceof Statement.Emit emit) {
            out.step().emit(emit.output());
        } else if (statement instanceof Statement.If branch) {
            out.branch(
                    LogicCode.truth(out, branch.condition()).is(true),
                    () -> emit(out, branch.then()),
                    () -> emit(out, branch.otherwise()));
        } else if (statement instanceof Statement.ForEach loop) {
            forEach(out, loop);
        } else if (statement instanceof Statement.While loop) {
            repeat(out, loop);
        } else if (statement instanceof Statement.Declare declare) {
            Expression.Local local = declare.variable();
            Value first = lasting(out, local, local.type(), declare.value());
            out.declare(
                    local,
                    Variable.declare(out, local.name(), first, local.type().isNullable()));
        } else if (statement instanceof Statement.Assign assign) {
            Variable variable = out.variable(assign.variable());
            variable.assign(out, lasting(out, assign.variable(), variable.type(), assign.value()));
        } else if (statement instanceof Statement.Append append) {
            Variable array = out.variable(append.array());
            Value element = out.value(append.element(), array.type().element());
            out.line("$T.append($L, $L)", Containers.class, array.name(), RepresentationCode.objectOrNull(element));
        } else if (statement instanceof Statement.Evaluate evaluate) {
            out.value(evaluate.value());
        } else if (statement instanceof Statement.Labeled labeled) {
            labeled(out, labeled);
        } else if (statement instanceof Statement.Exit exit) {
            out.add(new Line.Jump(requireNonNull(out.labels().get(exit.label()), exit.label())));
        } else if (statement instanceof Statement.Return) {
            out.add(new Line.Jump(Line.RETURN));
        } else {
            fail(out, (Statement.Fail) statement);
        }
    }

    private static void write(StepCode out, Statement.Write write) {
        Column column = write.column();
        out.method().writing(column.name(), () -> {
            // The cell itself refuses null.
            Value value = out.value(write.value(), column.type().nullable());
            CodeBlock cell = out.step().output(column);
            if (column.type().isNullable()
                    && value.isWholeCell()
                    && Representation.lasting(value.type()) == Representation.OBJECT) {
                out.line("$L.viewOf($L)", cell, value.code());
            } else {
                RepresentationCode.store(out, value, cell);
            }
        });
    }

    /** A value for a variable, which shares no cell, and no list that is to grow. */
    private static Value lasting(StepCode out, Expression.Local local, Type type, Expression expression) {
        Value value = ChoiceCode.lasting(out, expression, type);
        boolean grows = out.isAppendedTo(local) && expression instanceof Expression.ArrayOf;
        return grows
                ? value.derive(
                        type, Representation.OBJECT, CodeBlock.of("new $T<Object>($L)", ArrayList.class, value.code()))
                : value.withType(type);
    }

    private static void forEach(StepCode out, Statement.ForEach loop) {
        Iteration range = Iteration.of(out, out.value(loop.array()));
        Lines whenEmpty = out.capture(() -> emit(out, loop.whenEmpty()));
        Lines whenFull = out.capture(() -> range.loop(out, loop.element(), Syntax.TRUE, index -> {
            out.bind(
                    loop.index(),
                    Value.settled(
                            Type.BIGINT.notNull(),
                            Representation.PRIMITIVE,
                            Syntax.cast(long.class, index),
                            Syntax.FALSE));
            emit(out, loop.body());
        }));
        if (whenEmpty.isEmpty()) {
            out.when(Syntax.not(range.isNull()), () -> out.add(whenFull));
        } else {
            out.add(new Line.Branch(
                    Syntax.or(List.of(range.isNull(), CodeBlock.of("$L == 0", range.size()))), whenEmpty, whenFull));
        }
    }

    private static void repeat(StepCode out, Statement.While loop) {
        String label = out.name("loop");
        Lines body = out.capture(() -> {
            out.when(Syntax.not(LogicCode.truth(out, loop.condition()).is(true)), () -> out.add(new Line.Jump(label)));
            emit(out, loop.body());
        });
        out.add(new Line.Labeled(label, Lines.of(new Line.Loop(CodeBlock.of("while (true)"), true, body))));
    }

    private static void labeled(StepCode out, Statement.Labeled labeled) {
        String label = out.name(labeled.label());
        String outer = out.labels().put(labeled.label(), label);
        Lines body = out.capture(() -> emit(out, labeled.body()));
        out.labels().compute(labeled.label(), (name, inner) -> outer);
        if (body.jumps().contains(label)) {
            out.add(new Line.Labeled(label, body));
        } else {
            out.add(body);
        }
    }

    private static void fail(StepCode out, Statement.Fail fail) {
        CodeBlock value = RepresentationCode.objectOrNull(out.value(fail.value()));
        out.raise(CodeBlock.of("new $T($L, $L)", BadRowException.class, Literals.of(fail.reason()), value));
    }
}
