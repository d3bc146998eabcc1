package dev.cannery.js.internal;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.js.Errors;
import dev.cannery.internal.function.js.JsObject;
import dev.cannery.internal.function.js.JsonFunctions;
import dev.cannery.internal.function.js.Prototypes;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a script returns out of its context. Each call between Java and the engine costs as much as a small script, so
 * for an ordinary row the engine makes just one, with the written columns' values as its arguments.
 */
final class Results {
    /** The names under which {@link #code} expects {@link #callbacks}, and what it needs of {@code Object}. */
    static final String PARAMETERS = "takeRow, takeOther, fail, {keys, getPrototypeOf, prototype}";

    /**
     * An object has no keys but the known ones if it has as many as it has values under those. This is one expression,
     * since the interpreter makes a frame for each block with variables, and throws an exception for each early return.
     */
    private static final String CODE = """
            var count, %s;
            typeof result === 'object' && result !== null && getPrototypeOf(result) === prototype
                && (count = %s) > 0 && count === keys(result).length
              ? takeRow(%s)
              : result === null || takeOther(result);""";

    private final Bridge bridge;
    private final List<String> written;
    private @Nullable Object result;

    Results(Bridge bridge, List<String> written) {
        this.bridge = bridge;
        this.written = written;
    }

    /** Statements that hand over the variable {@code result}, which may also have the fields that the script was given. */
    String code(List<String> given) {
        List<String> known =
                Stream.concat(written.stream(), given.stream()).distinct().toList();
        if (known.isEmpty() || known.stream().anyMatch(name -> Prototypes.has("Object", name))) {
            return "takeOther(result);";
        }
        return CODE.formatted(
                join(known.size(), ", ", i -> "v" + i),
                join(
                        known.size(),
                        " + ",
                        i -> "((v" + i + " = result" + member(known.get(i)) + ") === void 0 ? 0 : 1)"),
                join(written.size(), ", ", i -> "v" + i));
    }

    /** The interpreter reads a name after a dot faster. */
    private static String member(String name) {
        return name.matches("[A-Za-z_]\\w*") ? "." + name : "[" + JsonFunctions.stringify(name) + "]";
    }

    private static String join(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    /** What takes a row's values; any other result; and the name and the message of what the script has thrown. */
    List<ProxyExecutable> callbacks() {
        return List.of(this::takeRow, this::takeOther, error -> {
            throw new BadRowException(Errors.reason(error[0].asString()), error[1].asString());
        });
    }

    private boolean takeRow(Value... values) {
        JsObject row = new JsObject();
        for (int i = 0; i < values.length; i++) {
            row.put(written.get(i), values[i].isNull() ? null : bridge.out(values[i], 1));
        }
        result = row;
        return true;
    }

    private boolean takeOther(Value... value) {
        result = bridge.out(value[0], 0);
        return true;
    }

    /** What has been handed over since the last call, or else null. */
    @Nullable
    Object take() {
        Object taken = result;
        result = null;
        return taken;
    }
}
