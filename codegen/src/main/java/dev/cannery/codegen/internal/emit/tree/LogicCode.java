package dev.cannery.codegen.internal.emit.tree;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Connective;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Emits "and" and "or", in which the operand that decides absorbs nulls and failures. */
final class LogicCode {
    private final StepCode out;

    /** The truth of an operand that decides. */
    private final boolean decisive;

    private final CodeBlock result;
    private final @Nullable CodeBlock sawNull;
    private final @Nullable CodeBlock failure;

    private LogicCode(StepCode out, Connective connective, boolean nullable, boolean failing) {
        this.out = out;
        decisive = connective == Connective.OR;
        result = declare(decisive ? "any" : "all", TypeName.BOOLEAN, String.valueOf(!decisive));
        sawNull = nullable ? declare("sawNull", TypeName.BOOLEAN, "false") : null;
        failure = failing ? declare("failure", TypeName.get(BadRowException.class), "null") : null;
    }

    /** A boolean, or a dynamic value that must be one, as a primitive. */
    static Value truth(StepCode out, Expression expression) {
        Value value = out.value(expression);
        return RepresentationCode.as(
                out,
                value.type().kind() == Kind.JSON ? ConversionCode.expect(out, value, Type.BOOLEAN) : value,
                Representation.PRIMITIVE);
    }

    static Value emit(StepCode out, Expression.Logic logic) {
        List<Arm> arms = logic.operands().stream()
                .map(operand -> Arm.of(out, () -> truth(out, operand)))
                .toList();
        List<Value> values = arms.stream().map(Arm::value).toList();
        if (arms.stream().allMatch(arm -> arm.lines().isEmpty())
                && values.stream().mapToInt(Value::weight).sum() <= StepCode.HEAVIEST_VALUE) {
            return inLine(logic.connective(), values);
        }
        int last = arms.size() - 1;
        IntPredicate absorbs = i -> i < last && mayFail(out, logic.operands().get(i), arms.get(i));
        boolean failing = IntStream.range(0, last).anyMatch(absorbs);
        LogicCode code = new LogicCode(out, logic.connective(), values.stream().anyMatch(Value::mayBeNull), failing);
        for (int i = 0; i <= last; i++) {
            Arm arm = arms.get(i);
            boolean absorbable = absorbs.test(i);
            out.when(i == 0 ? Syntax.TRUE : code.undecided(), () -> code.take(arm, absorbable));
        }
        return code.finish();
    }

    private static boolean mayFail(StepCode out, Expression operand, Arm arm) {
        return !arm.lines().isEmpty() && (operand.type().kind() != Kind.BOOLEAN || out.mayFail(operand));
    }

    private static Value inLine(Connective connective, List<Value> values) {
        boolean decisive = connective == Connective.OR;
        List<CodeBlock> truths = values.stream().map(value -> value.is(true)).toList();
        CodeBlock isNull = Value.anyNull(values);
        if (!isNull.equals(Syntax.FALSE)) {
            CodeBlock decided =
                    Syntax.or(values.stream().map(value -> value.is(decisive)).toList());
            isNull = Syntax.and(List.of(isNull, Syntax.not(decided)));
        }
        return Value.falseIfNull(decisive ? Syntax.or(truths) : Syntax.and(truths), isNull);
    }

    static Value emit(StepCode out, Expression.Quantify quantify) {
        Iteration range = Iteration.of(out, out.value(quantify.range()));
        LogicCode code =
                new LogicCode(out, quantify.connective(), quantify.type().isNullable(), true);
        out.when(
                Syntax.not(range.isNull()),
                () -> range.loop(
                        out,
                        quantify.element(),
                        code.undecided(),
                        index -> code.take(Arm.of(out, () -> truth(out, quantify.test())), true)));
        Value value = code.finish();
        return Value.condition(value.code(), Syntax.or(List.of(range.isNull(), value.isNull())));
    }

    private CodeBlock declare(String suggestion, TypeName type, String first) {
        String name = out.name(suggestion);
        out.add(new Line.Declaration(type, name, CodeBlock.of(first)));
        return CodeBlock.of("$L", name);
    }

    private CodeBlock undecided() {
        return decisive ? Syntax.not(result) : result;
    }

    private void take(Arm arm, boolean absorbable) {
        Lines lines = arm.then(
                out,
                value -> out.branch(
                        sawNull == null ? Syntax.FALSE : value.isNull(),
                        () -> out.line("$L = true", requireNonNull(sawNull)),
                        () -> out.line("$L = $L", result, value.code())));
        if (absorbable && failure != null && !arm.lines().isEmpty()) {
            CodeBlock keep = CodeBlock.of("$1L = $1L == null ? $2L : $1L;\n", failure, Line.CAUGHT);
            out.add(new Line.Guard(lines, new Line.Plain(keep, false)));
        } else {
            out.add(lines);
        }
    }

    private Value finish() {
        if (failure != null) {
            CodeBlock failed = Syntax.and(List.of(undecided(), CodeBlock.of("$L != null", failure)));
            out.when(failed, () -> out.raise(failure));
        }
        if (sawNull == null) {
            return Value.condition(result, Syntax.FALSE);
        }
        CodeBlock isTrue = decisive ? result : Syntax.and(List.of(result, Syntax.not(sawNull)));
        return Value.falseIfNull(isTrue, Syntax.and(List.of(sawNull, undecided())));
    }
}
