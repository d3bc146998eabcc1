package dev.cannery.codegen.internal.check.cel;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Call;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.ParameterType;
import dev.cannery.internal.function.Bits;
import dev.cannery.internal.function.Durations;
import dev.cannery.internal.function.Lists;
import dev.cannery.internal.function.Maths;
import dev.cannery.internal.function.Regexes;
import dev.cannery.internal.function.Slices;
import dev.cannery.internal.function.Strings;
import dev.cannery.internal.function.Templates;
import dev.cannery.internal.function.Timestamps;
import dev.cel.common.ast.CelExpr;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The functions that CEL can name. One that is called on a value, as in {@code x.trim()}, has a dot before its name. */
final class CelLibrary {
    /** The functions that {@link CelCalls} lowers itself, and how each is used. */
    private static final Map<String, String> SPECIAL = new TreeMap<>(Map.ofEntries(
            Map.entry("size", "size(string, bytes, list or map)"),
            Map.entry(".size", "x.size() on a string, bytes, a list or a map"),
            Map.entry("now", "now()"),
            Map.entry("coalesce", "coalesce(a, b, ...)"),
            Map.entry("dyn", "dyn(x)"),
            Map.entry("type", "type(x)"),
            Map.entry("int", "int(number, string or timestamp)"),
            Map.entry("uint", "uint(number or string)"),
            Map.entry("double", "double(number or string)"),
            Map.entry("decimal", "decimal(number or string)"),
            Map.entry("bool", "bool(string)"),
            Map.entry("bytes", "bytes(string)"),
            Map.entry("string", "string(x) on anything but a list, a map or a struct"),
            Map.entry("math.greatest", "math.greatest(numbers, or a list of them)"),
            Map.entry("math.least", "math.least(numbers, or a list of them)")));

    /** Names from other languages, in lower case. */
    private static final Map<String, String> ELSEWHERE = Map.of(
            "uppercase touppercase toupper", "upper(x)",
            "lowercase tolowercase tolower", "lower(x)",
            "len length count", "size(x)",
            "includes", "x.contains(part), or element in list",
            "max", "math.greatest(a, b)",
            "min", "math.least(a, b)",
            "ifnull nvl", "coalesce(a, b)",
            "str tostring", "string(x)",
            "some any every", "list.exists(e, test) or list.all(e, test)",
            "year getyear", "t.getFullYear()");

    private static final Map<String, List<JavaFunction>> FUNCTIONS = new TreeMap<>();

    static {
        add(".", Slices.class, "startsWith endsWith contains lowerAscii upperAscii substring charAt trim");
        add(".", Strings.class, "indexOf lastIndexOf replace split join reverse");
        add(".", Templates.class, "format");
        add(".", Regexes.class, "matches");
        add(".", Lists.class, "slice flatten distinct reverse sort");
        add(".", Timestamps.class, "getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear");
        add(".", Timestamps.class, "getHours getMinutes getSeconds getMilliseconds");
        add(".", Durations.class, "getHours getMinutes getSeconds getMilliseconds");
        add("", Regexes.class, "matches");
        add("", Timestamps.class, "timestamp");
        add("", Durations.class, "duration");
        add("strings.", Strings.class, "quote");
        add("lists.", Lists.class, "range");
        add("math.", Maths.class, "ceil floor round trunc abs sign sqrt isNaN isInf isFinite");
        add("math.", Bits.class, "bitAnd bitOr bitXor bitNot bitShiftLeft bitShiftRight");
    }

    private CelLibrary() {}

    private static void add(String prefix, Class<?> owner, String names) {
        for (String name : names.split(" ", -1)) {
            FUNCTIONS.computeIfAbsent(prefix + name, key -> new ArrayList<>()).addAll(Overloads.overloads(owner, name));
        }
    }

    static boolean knows(String name) {
        return FUNCTIONS.containsKey(name) || SPECIAL.containsKey(name);
    }

    static List<JavaFunction> overloads(String name) {
        return FUNCTIONS.getOrDefault(name, List.of());
    }

    /** A call of the overload that fits. One that takes any object is there for dynamic values alone. */
    static Expression call(
            CelLowering lowering, CelExpr node, String name, List<JavaFunction> overloads, List<Expression> arguments) {
        boolean dynamic = arguments.stream()
                .anyMatch(argument ->
                        argument.type().kind() == Kind.JSON || argument.type().kind() == Kind.TIME);
        List<JavaFunction> fitting = overloads.stream()
                .filter(overload -> dynamic || isStatic(overload))
                .toList();
        Call call = Overloads.resolve(fitting, arguments).orElseThrow(() -> misfit(lowering, node, name, arguments));
        if (!ResultTypes.takesElements(call)) {
            throw lowering.mistake(
                    node,
                    name.replace(".", "") + " does not take the elements of " + CelTypes.name(arguments.get(0)),
                    "convert them first, as in list.map(e, string(e))");
        }
        checkConstants(lowering, node, call);
        checkTemplate(lowering, node, call);
        return Overloads.returning(ResultTypes.of(call), call);
    }

    private static boolean isStatic(JavaFunction function) {
        return function.parameters().stream().noneMatch(ParameterType::isAny);
    }

    private static void checkConstants(CelLowering lowering, CelExpr node, Call call) {
        List<Expression> parts = new ArrayList<>(call.arguments());
        parts.add(call);
        for (Expression part : parts) {
            if (part instanceof Call inner) {
                Overloads.failure(inner).ifPresent(failure -> {
                    List<CelExpr> arguments = node.call().args();
                    throw lowering.mistake(
                            arguments.get(arguments.size() - 1),
                            String.valueOf(failure.getMessage()),
                            "this constant would make every row a bad one");
                });
            }
        }
    }

    private static void checkTemplate(CelLowering lowering, CelExpr node, Call call) {
        if (call.function().method().getDeclaringClass() == Templates.class
                && call.arguments().get(0) instanceof Expression.Literal literal
                && literal.value() instanceof String template) {
            int count = call.arguments().get(1) instanceof Expression.ArrayOf list
                    ? list.elements().size()
                    : template.length();
            try {
                Templates.format(template, Collections.nCopies(count, null)); // Every clause takes a null.
            } catch (BadRowException e) {
                throw lowering.mistake(node, e.reason(), "a format looks like '%s costs %.2f'.format([name, price])");
            }
        }
    }

    static CelException misfit(CelLowering lowering, CelExpr node, String name, List<Expression> arguments) {
        String usage = SPECIAL.getOrDefault(
                name,
                overloads(name).stream()
                        .filter(CelLibrary::isStatic)
                        .map(overload -> spell(
                                name,
                                overload.parameters().stream()
                                        .map(CelLibrary::name)
                                        .toList()))
                        .distinct()
                        .sorted()
                        .collect(joining(" or ")));
        return lowering.mistake(
                node,
                "there is no "
                        + spell(name, arguments.stream().map(CelTypes::name).toList()),
                "there is " + usage);
    }

    private static String name(ParameterType parameter) {
        if (parameter.type().kind() == Kind.JSON) {
            return parameter.javaClass() == Duration.class ? "duration" : "string";
        }
        return CelTypes.name(parameter.type()).replace("(dyn)", "");
    }

    private static String spell(String name, List<String> types) {
        int receivers = name.startsWith(".") ? 1 : 0;
        return String.join("", types.subList(0, receivers)) + name + "("
                + String.join(", ", types.subList(receivers, types.size())) + ")";
    }

    static CelException unknown(CelLowering lowering, CelExpr node, String name, List<String> named) {
        String bare = name.substring(name.lastIndexOf('.') + 1);
        Map<String, String> usages = new TreeMap<>();
        Stream.of(
                        named,
                        FUNCTIONS.keySet(),
                        SPECIAL.keySet(),
                        Macros.LOOPS.stream().map(loop -> "." + loop).toList())
                .flatMap(Collection::stream)
                .forEach(known -> usages.put(
                        known.substring(known.lastIndexOf('.') + 1),
                        (known.startsWith(".") ? "x" : "") + known + "(...)"));
        ELSEWHERE.forEach((names, usage) -> {
            if (List.of(names.split(" ", -1)).contains(bare.toLowerCase(Locale.ROOT))) {
                usages.put(bare, usage);
            }
        });
        String hint = usages.containsKey(bare)
                ? "write " + usages.get(bare)
                : Suggestions.closest(bare, usages.keySet()).orElse("the functions are listed in docs/expressions.md");
        return lowering.mistake(
                node,
                "there is no function '" + (name.startsWith(".") ? bare : name) + "'"
                        + (usages.containsKey(bare) ? " in this form" : ""),
                hint);
    }
}
