package dev.cannery.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.openjdk.jmh.infra.Blackhole;

/** GraalJS alone. The rows are its own objects and the loop is JavaScript, so nothing crosses to Java for a row. */
final class GraalJs implements Evaluator {
    private final Context context = Context.newBuilder("js")
            .option("engine.WarnInterpreterOnly", "false")
            .build();
    private final Value everyRow;

    GraalJs(Formula formula) throws IOException {
        everyRow =
                context.eval("js", """
                'use strict';
                const rows = %s;
                function script(record) {%s}
                () => rows.map(script)
                """.formatted(new ObjectMapper().writeValueAsString(Sample.rows()), formula.source));
    }

    @Override
    public void run(Blackhole results) {
        results.consume(everyRow.execute());
    }

    @Override
    public List<Object> results() {
        Value rows = everyRow.execute();
        List<Object> results = new ArrayList<>();
        for (long i = 0; i < rows.getArraySize(); i++) {
            Value result = rows.getArrayElement(i).getMember("result");
            results.add(result.isNumber() ? (Object) result.asDouble() : result.asString());
        }
        return results;
    }

    @Override
    public void close() {
        context.close();
    }
}
