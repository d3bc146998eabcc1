package dev.cannery.codegen.internal.read.options;

import dev.cannery.api.plan.Inline;
import dev.cannery.api.plan.Key;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the description of an options record from its class. */
final class OptionTypes {
    static final ClassValue<OptionType.Group> GROUPS = new ClassValue<>() {
        @Override
        protected OptionType.Group computeValue(Class<?> record) {
            return group(record, List.of());
        }
    };

    private OptionTypes() {}

    private static OptionType.Group group(Class<?> record, List<Class<?>> enclosing) {
        if (enclosing.contains(record)) {
            throw new IllegalArgumentException("the options record " + record.getName() + " contains itself");
        }
        List<Class<?>> path =
                Stream.concat(enclosing.stream(), Stream.of(record)).toList();
        List<Option> options = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            Key key = component.getAnnotation(Key.class);
            String name = key != null
                    ? key.value()
                    : component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
            if (component.isAnnotationPresent(Inline.class)) {
                options.addAll(group(component.getType(), path).options());
            } else {
                options.add(new Option(name, of(component.getGenericType(), path), component));
            }
        }
        return new OptionType.Group(record, List.copyOf(options));
    }

    private static OptionType of(java.lang.reflect.Type type, List<Class<?>> path) {
        if (type instanceof ParameterizedType generic) {
            List<OptionType> parts = Stream.of(generic.getActualTypeArguments())
                    .map(part -> of(part, path))
                    .toList();
            if (generic.getRawType() == Optional.class) {
                return new OptionType.Maybe(parts.get(0));
            } else if (generic.getRawType() == List.class) {
                return new OptionType.ListOf(parts.get(0));
            } else if (generic.getRawType() == Map.class) {
                return new OptionType.MapOf(parts.get(0), parts.get(1));
            }
        } else if (type instanceof Class<?> plain) {
            Class<?> boxed =
                    java.lang.invoke.MethodType.methodType(plain).wrap().returnType();
            for (OptionType.Simple simple : OptionType.Simple.values()) {
                if (simple.javaClass == boxed) {
                    return simple;
                }
            }
            if (plain.isEnum()) {
                return choice(plain);
            } else if (plain.isRecord()) {
                return group(plain, path);
            }
        }
        throw new IllegalArgumentException(
                "an option of " + path.get(path.size() - 1).getName() + " cannot be a " + type.getTypeName());
    }

    private static OptionType choice(Class<?> enumeration) {
        Map<String, Enum<?>> constants = new LinkedHashMap<>();
        for (Object value : enumeration.getEnumConstants()) {
            Enum<?> constant = (Enum<?>) value;
            constants.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return new OptionType.Choice(Collections.unmodifiableMap(constants));
    }
}
