package dev.cannery.js.internal;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.function.js.Errors;
import dev.cannery.internal.function.js.JsObject;
import dev.cannery.internal.function.js.JsonFunctions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Future;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A script in a context of its own, for one thread at a time. */
final class Script implements AutoCloseable {
    /**
     * The body stands outside the function that calls it, so that it sees none of that one's names. The two share {@code
     * record} and {@code params}, which spares each row a closure and a call.
     */
    private static final String WRAPPER = """
            'use strict'; ((record, params) => ((body) => (given, %s) => (Object.freeze(given), (%s) => {
              var result;
              try {
                record = {%s};
                params = given;
                result = body();
              } catch (e) {
                fail(e instanceof Error ? String(e.name) : '', String(e instanceof Error ? e.message : e));
              }
              %s
            }))(function () {%s
            }))()""";

    private final String node;
    private final long timeout;
    private final Context context;
    private final Bridge bridge;
    private final Results results;
    private final Value function;
    private final Watch watch;
    private final Future<?> watching;

    /**
     * {@code fields} are those of the record, in the order of {@link #call}'s values. Of a row that the script returns, only the
     * {@code written} fields are sure to be taken, and any that is not one of the output's {@code columns}.
     */
    Script(
            SharedEngine engine,
            String node,
            String body,
            List<String> fields,
            List<String> written,
            List<String> columns,
            JsObject params,
            Duration timeout) {
        this.node = node;
        this.timeout = timeout.toMillis();
        context = engine.newContext();
        BuiltIns.install(context);
        bridge = new Bridge(context);
        results = new Results(bridge, written);
        List<Object> arguments = new ArrayList<>(List.of(bridge.in(params)));
        arguments.addAll(results.callbacks());
        arguments.add(context.eval("js", "Object"));
        function = context.eval(source(
                        body,
                        fields,
                        results.code(fields.stream().filter(columns::contains).toList())))
                .execute(arguments.toArray());
        watch = new Watch(this.timeout, () -> context.close(true));
        watching = engine.every(Math.max(1, Math.min(100, this.timeout / 10)), watch::check);
    }

    private static Source source(String body, List<String> fields, String delivery) {
        StringJoiner parameters = new StringJoiner(", ");
        StringJoiner properties = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            String key = (String) JsonFunctions.stringify(fields.get(i));
            parameters.add("$" + i);
            // Unless it is computed, this key would set the prototype.
            properties.add((fields.get(i).equals("__proto__") ? "[" + key + "]" : key) + ": $" + i);
        }
        return Source.create("js", WRAPPER.formatted(Results.PARAMETERS, parameters, properties, delivery, body));
    }

    /** Runs the script on a record with these values, which it overwrites, and gives what it returns. */
    @Nullable
    Object call(@Nullable Object[] values) {

        watch.pass();
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = bridge.in(values[i]);
            }
            function.executeVoid(values);
            return results.take();
        } catch (PolyglotException e) {
            if (e.isCancelled()) {
                throw Errors.timeout(node, timeout);
            } else if (e.isHostException() && e.asHostException() instanceof RuntimeException own) {
                throw own;
            } else if (e.isInternalError() || e.isResourceExhausted()) {
                throw new RunException("the script of '" + node + "' failed: " + e.getMessage(), e);
            }
            throw new BadRowException(Errors.reason(""), e.getMessage()); // From a getter of the result.
        } finally {
            watch.pass();
        }
    }

    @Override
    public void close() {
        watching.cancel(false);
        context.close(true);
    }
}
