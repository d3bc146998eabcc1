package dev.cannery.benchmark;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.infra.Blackhole;

/** cel-java's planner runtime. Each column is a typed variable, and the program is checked and planned once. */
final class CelJava implements Evaluator {
    private final List<CelVariableResolver> rows = new ArrayList<>();
    private final CelRuntime.Program program;

    CelJava(Formula formula) throws Exception {
        List<Map<String, Object>> sample = Sample.rows();
        CelBuilder builder = CelFactory.plannerCelBuilder()
                .addCompilerLibraries(CelExtensions.strings())
                .addRuntimeLibraries(CelExtensions.strings());
        sample.get(0)
                .forEach((name, value) -> builder.addVar(
                        name,
                        value instanceof String
                                ? SimpleType.STRING
                                : value instanceof Long ? SimpleType.INT : SimpleType.DOUBLE));
        Cel cel = builder.build();
        program = cel.createProgram(
                cel.compile(formula.source.replace("record.", "")).getAst());
        for (Map<String, Object> row : sample) {
            Map<String, Object> variables = new HashMap<>(row);
            rows.add(name -> Optional.ofNullable(variables.get(name)));
        }
    }

    @Override
    public void run(Blackhole results) throws Exception {
        for (CelVariableResolver row : rows) {
            results.consume(program.eval(row));
        }
    }

    @Override
    public List<Object> results() throws Exception {
        List<Object> results = new ArrayList<>();
        for (CelVariableResolver row : rows) {
            results.add(program.eval(row));
        }
        return results;
    }
}
