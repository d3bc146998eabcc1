package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.internal.function.Containers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Constants: literals where Java has them, and else fields that are made once. */
final class ConstantCode {
    /** The elements that one method makes. */
    private static final int RUN = 200;

    private ConstantCode() {}

    static Value of(StepCode out, Type type, @Nullable Object constant) {
        if (constant == null) {
            return Value.nullOf(type.nullable(), Representation.lasting(type));
        }
        Value value = type.kind().isNested()
                ? constant(type, Representation.OBJECT, object(out, constant), constant)
                : scalar(type, constant);
        if (value.form() == Representation.PRIMITIVE || (constant instanceof String && type.kind() == Kind.STRING)) {
            return value;
        }
        // The cast keeps apart the fields of equal objects with unlike Java types.
        TypeName javaType = Representation.OBJECT.javaType(type);
        CodeBlock initialiser = type.kind() == Kind.JSON ? Syntax.cast(javaType, value.code()) : value.code();
        return constant(type, Representation.OBJECT, out.constant("constant", javaType, initialiser), constant);
    }

    static Value scalar(Type type, Object constant) {
        Representation form = Representation.lasting(type);
        Object held = constant instanceof BigDecimal decimal ? decimal.setScale(type.scale()) : constant;
        if (form == Representation.OBJECT) {
            return constant(type, form, scalar(held), held);
        } else if (held instanceof BigDecimal decimal) {
            return constant(type, form, Literals.of(decimal.unscaledValue().longValue()), held);
        }
        return constant(
                type,
                form,
                Literals.of(held instanceof BigInteger unsigned ? (Object) unsigned.longValue() : held),
                held);
    }

    private static Value constant(Type type, Representation form, CodeBlock code, Object constant) {
        return new Value(type.notNull(), form, code, Syntax.FALSE, Value.Trait.SETTLED, constant);
    }

    /** Code that makes a dynamic value anew. */
    static CodeBlock object(StepCode out, @Nullable Object constant) {
        if (constant instanceof List<?> list) {
            return list(out, list);
        } else if (constant instanceof Map<?, ?> map) {
            List<@Nullable Object> turns = new ArrayList<>();
            map.forEach((key, value) -> turns.addAll(Arrays.asList(key, value)));
            return Syntax.call(Containers.class, "map", list(out, turns));
        }
        return scalar(constant);
    }

    private static CodeBlock scalar(@Nullable Object constant) {
        if (constant instanceof BigDecimal || constant instanceof BigInteger) {
            return CodeBlock.of("new $T($S)", constant.getClass(), constant);
        } else if (constant instanceof byte[] bytes) {
            return CodeBlock.of(
                    "$T.of().parseHex($L)",
                    HexFormat.class,
                    Literals.of(HexFormat.of().formatHex(bytes)));
        } else if (constant instanceof LocalDate date) {
            return Syntax.call(LocalDate.class, "of", date.getYear(), date.getMonthValue(), date.getDayOfMonth());
        } else if (constant instanceof LocalTime time) {
            return Syntax.call(
                    LocalTime.class, "of", time.getHour(), time.getMinute(), time.getSecond(), time.getNano());
        } else if (constant instanceof LocalDateTime time) {
            return Syntax.call(LocalDateTime.class, "of", scalar(time.toLocalDate()), scalar(time.toLocalTime()));
        } else if (constant instanceof Instant instant) {
            return Syntax.call(
                    Instant.class, "ofEpochSecond", Literals.of(instant.getEpochSecond()), instant.getNano());
        }
        return Literals.of(constant);
    }

    /** A long list is made in halves, by methods of their own. */
    private static CodeBlock list(StepCode out, List<?> list) {
        if (count(list) <= RUN || list.size() == 1) {
            CodeBlock elements = Syntax.list(
                    list.stream().map(element -> object(out, element)).toList());
            return CodeBlock.of("$T.list(new Object[] {$L})", Containers.class, elements);
        }
        int half = list.size() / 2;
        return Syntax.call(
                Containers.class,
                "concat",
                outlined(out, list.subList(0, half)),
                outlined(out, list.subList(half, list.size())));
    }

    private static int count(@Nullable Object constant) {
        Collection<?> parts =
                constant instanceof Map<?, ?> map ? map.values() : constant instanceof List<?> list ? list : List.of();
        return 1 + parts.stream().mapToInt(ConstantCode::count).sum();
    }

    private static CodeBlock outlined(StepCode out, List<?> list) {
        String name = out.name("constants");
        out.stage()
                .add(MethodSpec.methodBuilder(name)
                        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                        .returns(Representation.OBJECT.javaType(Type.array(Type.JSON)))
                        .addCode("return $L;\n", list(out, list))
                        .build());
        return CodeBlock.of("$L()", name);
    }
}
