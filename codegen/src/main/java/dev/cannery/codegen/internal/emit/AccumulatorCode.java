package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Aggregation;
import dev.cannery.internal.operator.StateValues;
import dev.cannery.internal.operator.relational.CountDistinct;
import dev.cannery.internal.operator.relational.ExactSum;
import dev.cannery.internal.operator.relational.FloatingSum;
import dev.cannery.internal.operator.relational.PackedValue;
import dev.cannery.internal.value.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The code of one call of an aggregate: what it does to a group's state for each row, and how it makes its result. In both,
 * {@code state} and {@code at} say where the group's state is, and {@code values} has the parts that vary in size.
 */
record AccumulatorCode(CodeBlock add, CodeBlock finish) {
    /** The class in which the code stands. */
    interface Scope {
        /** Where so many more bytes of the state start. */
        int bytes(int count);

        /** Where the state has one more reference. */
        int reference();

        CodeBlock argument();

        CodeBlock result();

        /** An object for the call, made from these arguments and a {@code context}. */
        CodeBlock helper(Class<?> type, CodeBlock arguments);
    }

    /** Whether a call's state is a reference, rather than bytes of its own. */
    static boolean needsReference(Aggregation.Call call) {
        return switch (call.function()) {
            case COLLECT -> true;
            case MIN, MAX, FIRST, LAST ->
                ScalarCode.of(call.argument().orElseThrow().type()).isEmpty();
            default -> false;
        };
    }

    static AccumulatorCode of(Aggregation.Call call, Scope scope) {
        AccumulatorCode code =
                switch (call.function()) {
                    case COUNT -> count(scope);
                    case COUNT_DISTINCT -> countDistinct(scope);
                    case SUM, AVG -> sum(call, scope);
                    case MIN, MAX, FIRST, LAST -> pick(call, scope);
                    case COLLECT -> collect(scope);
                };
        boolean mayBeNull =
                call.argument().filter(column -> column.type().isNullable()).isPresent();
        return mayBeNull
                ? new AccumulatorCode(when(CodeBlock.of("!$L.isNull()", scope.argument()), code.add), code.finish)
                : code;
    }

    private static AccumulatorCode count(Scope scope) {
        int count = scope.bytes(Long.BYTES);
        return new AccumulatorCode(increment(count), CodeBlock.of("$L.set($L);\n", scope.result(), word(count)));
    }

    private static AccumulatorCode countDistinct(Scope scope) {
        CodeBlock values = scope.helper(CountDistinct.class, CodeBlock.of("$L, context", scope.argument()));
        return new AccumulatorCode(
                CodeBlock.of("$L.add();\n", values), CodeBlock.of("$L.set($L.count());\n", scope.result(), values));
    }

    private static AccumulatorCode sum(Aggregation.Call call, Scope scope) {
        Type type = call.argument().orElseThrow().type();
        boolean average = call.function() == Aggregation.Function.AVG;
        int count = average ? scope.bytes(Long.BYTES) : 0;
        CodeBlock counting = average ? increment(count) : CodeBlock.of("");
        CodeBlock name = Literals.text(call.result().name());
        CodeBlock value = scope.argument();
        CodeBlock result = scope.result();
        if (type.kind() != Kind.INTEGER && type.kind() != Kind.DECIMAL) {
            CodeBlock sum = place(scope.bytes(FloatingSum.SIZE));
            return new AccumulatorCode(
                    CodeBlock.of("$L$T.add($L, $L.get());\n", counting, FloatingSum.class, sum, value),
                    CodeBlock.of(
                            "$T.finish($L, $L, $L, $L);\n",
                            FloatingSum.class,
                            sum,
                            average ? word(count) : 1,
                            result,
                            name));
        }
        boolean wide = type.kind() == Kind.DECIMAL && type.precision() > DecimalCell.COMPACT_PRECISION;
        CodeBlock words = CodeBlock.of("$T.$N", ExactSum.class, wide ? "WIDE" : "NARROW");
        CodeBlock sum = place(scope.bytes(ExactSum.size(wide ? ExactSum.WIDE : ExactSum.NARROW)));
        CodeBlock add = wide
                ? CodeBlock.of("addWide($L, $L)", sum, value)
                : type.isUnsignedBigint()
                        ? CodeBlock.of("addUnsigned($L, $L.get())", sum, value)
                        : CodeBlock.of(
                                "add($L, $L, $L.$N())",
                                sum,
                                words,
                                value,
                                type.kind() == Kind.DECIMAL ? "unscaled" : "get");
        CodeBlock finish = !average
                ? CodeBlock.of("finish($L, $L, $L, $L)", sum, words, result, name)
                : type.kind() == Kind.INTEGER
                        ? CodeBlock.of("average($L, $L, $L)", sum, word(count), result)
                        : CodeBlock.of(
                                "average($L, $L, $L, $L,$W$L, $L)",
                                sum,
                                words,
                                word(count),
                                type.scale(),
                                result,
                                name);
        return new AccumulatorCode(
                CodeBlock.of("$L$T.$L;\n", counting, ExactSum.class, add),
                CodeBlock.of("$T.$L;\n", ExactSum.class, finish));
    }

    /** {@code min}, {@code max}, {@code first} and {@code last}. Values compare as {@code sort} compares them. */
    private static AccumulatorCode pick(Aggregation.Call call, Scope scope) {
        Type type = call.argument().orElseThrow().type();
        Kept kept = ScalarCode.of(type)
                .map(scalar -> scalar(scalar, scope))
                .orElseGet(() -> Cell.of(type) instanceof SliceCell ? slice(scope) : packed(scope));
        CodeBlock add =
                switch (call.function()) {
                    case MIN -> when(CodeBlock.of("$L ||$W$L < 0", kept.isEmpty, kept.order), kept.keep);
                    case MAX -> when(CodeBlock.of("$L ||$W$L > 0", kept.isEmpty, kept.order), kept.keep);
                    case FIRST -> when(kept.isEmpty, kept.keep);
                    default -> kept.keep;
                };
        return new AccumulatorCode(add, kept.give);
    }

    /** The code for one value in the state: whether there is none, how the argument compares with it, and moving it in and out. */
    private record Kept(CodeBlock isEmpty, CodeBlock order, CodeBlock keep, CodeBlock give) {}

    private static Kept slice(Scope scope) {
        CodeBlock place = place(scope.reference());
        return new Kept(
                CodeBlock.of("$T.count($L) == 0", StateValues.class, place),
                CodeBlock.of("values.compare($L, $L)", scope.argument(), place),
                CodeBlock.of("values.set($L, $L);\n", place, scope.argument()),
                CodeBlock.of("values.view($L, $L);\n", place, scope.result()));
    }

    private static Kept packed(Scope scope) {
        CodeBlock place = place(scope.reference());
        CodeBlock keeper = scope.helper(PackedValue.class, scope.argument());
        return new Kept(
                CodeBlock.of("$T.count($L) == 0", StateValues.class, place),
                CodeBlock.of("$L.compare($L, values)", keeper, place),
                CodeBlock.of("$L.set($L, values);\n", keeper, place),
                CodeBlock.of("$L.view($L, values, $L);\n", keeper, place, scope.result()));
    }

    private static AccumulatorCode collect(Scope scope) {
        CodeBlock place = place(scope.reference());
        CodeBlock keeper = scope.helper(PackedValue.class, scope.argument());
        return new AccumulatorCode(
                CodeBlock.of("$L.append($L, values);\n", keeper, place),
                CodeBlock.of("$L.viewAll($L, values, $L);\n", keeper, place, scope.result()));
    }

    /** A byte before the words says whether there is a value. */
    private static Kept scalar(ScalarCode scalar, Scope scope) {
        int flag = scope.bytes(1 + scalar.words().size() * Long.BYTES);
        CodeBlock.Builder keep = CodeBlock.builder().add("state[$L] = 1;\n", index(flag));
        List<CodeBlock> words = new ArrayList<>();
        for (ScalarCode.Word word : scalar.words()) {
            int offset = flag + 1 + words.size() * Long.BYTES;
            keep.add("$T.set($L, $L);\n", Words.class, place(offset), word.of(scope.argument()));
            words.add(word(offset));
        }
        return new Kept(
                CodeBlock.of("state[$L] == 0", index(flag)),
                scalar.compare(scope.argument(), words),
                keep.build(),
                when(CodeBlock.of("state[$L] != 0", index(flag)), scalar.set(scope.result(), words)));
    }

    private static CodeBlock when(CodeBlock condition, CodeBlock body) {
        return CodeBlock.builder()
                .beginControlFlow("if ($L)", condition)
                .add(body)
                .endControlFlow()
                .build();
    }

    private static CodeBlock increment(int offset) {
        return CodeBlock.of("$T.set($L, $L + 1);\n", Words.class, place(offset), word(offset));
    }

    private static CodeBlock word(int offset) {
        return CodeBlock.of("$T.at($L)", Words.class, place(offset));
    }

    private static CodeBlock place(int offset) {
        return CodeBlock.of("state, $L", index(offset));
    }

    private static CodeBlock index(int offset) {
        return offset == 0 ? CodeBlock.of("at") : CodeBlock.of("at + $L", offset);
    }
}
