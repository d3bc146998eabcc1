package dev.cannery.codegen.internal.check.cel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.UnsignedLong;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.emit.tree.Steps;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelOptions;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random expressions on random rows as generated code, and through cel-java's interpreter. To cel-java a null is a
 * missing key: an error, which spreads and is absorbed just as our null is. {@code -Dcel.seed} and {@code -Dcel.count}
 * widen the search.
 */
class DifferentialTest {
    private static final int ROWS = 40;
    private static final Object NO_ANSWER = new Object();

    /** Where null is a value, a missing key does not stand for it. */
    private static final Pattern NULL_IS_A_VALUE =
            Pattern.compile("[=!]=| in |filter|exists_one|map\\(|(^|[ (,\\[])\\[");

    private static final Schema SCHEMA = Schema.of(
            new Column("i", Type.BIGINT),
            new Column("j", Type.BIGINT.notNull()),
            new Column("small", Type.INT),
            new Column("u", Type.BIGINT_UNSIGNED),
            new Column("d", Type.DOUBLE),
            new Column("e", Type.DOUBLE.notNull()),
            new Column("s", Type.STRING),
            new Column("t", Type.STRING.notNull()),
            new Column("b", Type.BOOLEAN),
            new Column("c", Type.BOOLEAN),
            new Column("at", Type.TIMESTAMP_TZ),
            new Column("ints", Type.array(Type.BIGINT)),
            new Column("strings", Type.array(Type.STRING)),
            new Column("m", Type.map(Type.STRING, Type.BIGINT)),
            new Column("s1", Type.struct(new Column("n", Type.BIGINT), new Column("text", Type.STRING))));

    private final Random random = new Random(Long.getLong("cel.seed", 1));

    @Test
    void generatedCodeAgreesWithTheInterpreter(@TempDir Path folder) throws Exception {
        var oracle = oracle().addVar("record", MapType.create(SimpleType.STRING, SimpleType.DYN))
                .build();
        Row row = new Row(SCHEMA);
        Steps steps = new Steps(row, folder);
        RandomExpressions expressions = new RandomExpressions(random);
        List<String> sources = new ArrayList<>();
        List<CelRuntime.Program> programs = new ArrayList<>();
        while (sources.size() < Integer.getInteger("cel.count", 300)) {
            String source = expressions.next();
            List<String> problems = new ArrayList<>();
            Optional<Expression> value = Cel.compile(source, FakeScope.of(SCHEMA, problems));
            if (!problems.toString().contains("index cannot be negative")) {
                assertThat(problems).as(source).isEmpty();
                steps.add(value.orElseThrow());
                sources.add(source);
                programs.add(oracle.createProgram(oracle.compile(source).getAst()));
            }
        }
        steps.compile();
        Map<String, String> wrong = new TreeMap<>();
        for (int count = 0; count < ROWS; count++) {
            boolean nulls = count % 2 == 1;
            Map<String, Object> record = fill(row, nulls);
            for (int i = 0; i < sources.size(); i++) {
                if (nulls && NULL_IS_A_VALUE.matcher(sources.get(i)).find()) {
                    continue;
                }
                Object actual = steps.run(i).get(0);
                Object ours = actual instanceof BadRowException || (nulls && actual == null) ? "failure" : actual;
                Object theirs = evaluate(programs.get(i), record);
                if (!theirs.equals(ours) && !theirs.equals(NO_ANSWER)) {
                    wrong.put(sources.get(i), actual + ", not " + theirs + ", on " + row);
                }
            }
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void theBuildRefusesWhatTheCheckerRefuses() {
        CelBuilder builder = oracle().addVar("record.s1.n", SimpleType.INT).addVar("record.s1.text", SimpleType.STRING);
        SCHEMA.columns().forEach(column -> builder.addVar("record." + column.name(), declared(column.type())));
        var oracle = builder.build();
        RandomExpressions expressions = new RandomExpressions(random);
        Map<String, Object> wrong = new TreeMap<>();
        int refused = 0;
        for (int i = 0; i < Integer.getInteger("cel.count", 300); i++) {
            String source = expressions.careless();
            List<String> problems = new ArrayList<>();
            boolean accepted =
                    Cel.compile(source, FakeScope.of(SCHEMA, problems)).isPresent();
            var verdict = oracle.compile(source);
            refused += verdict.hasError() ? 1 : 0;
            if (accepted && verdict.hasError()) {
                wrong.put(source, verdict.getErrors().get(0).getMessage());
            }
        }
        assertThat(refused).isPositive();
        assertThat(wrong).isEmpty();
    }

    private static CelType declared(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> SimpleType.BOOL;
            case INTEGER -> type.isUnsignedBigint() ? SimpleType.UINT : SimpleType.INT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING -> SimpleType.STRING;
            case TIMESTAMP_TZ -> SimpleType.TIMESTAMP;
            case ARRAY -> ListType.create(declared(type.element()));
            case MAP -> MapType.create(declared(type.key()), declared(type.value()));
            default -> SimpleType.DYN;
        };
    }

    private static CelBuilder oracle() {
        return CelFactory.standardCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(
                        CelExtensions.strings(), CelExtensions.math(), CelExtensions.lists(), CelExtensions.bindings())
                .addRuntimeLibraries(CelExtensions.strings(), CelExtensions.math(), CelExtensions.lists());
    }

    private static Object evaluate(CelRuntime.Program program, Map<String, Object> record) {
        try {
            Object value = program.eval(Map.of("record", record));
            return value instanceof UnsignedLong unsigned ? unsigned.bigIntegerValue() : value;
        } catch (CelEvaluationException e) {
            // cel-java can settle on a wrong overload for a loop's dynamic variable, and then has no answer.
            return e.getMessage().contains("No matching overload") ? NO_ANSWER : "failure";
        }
    }

    private Map<String, Object> fill(Row row, boolean nulls) {
        Map<String, Object> record = new HashMap<>();
        for (Column column : SCHEMA.columns()) {
            Object value = nulls && column.type().isNullable() && random.nextInt(3) == 0 ? null : value(column.type());
            row.cell(column).setValue(value);
            if (value != null) {
                record.put(
                        column.name(), value instanceof BigInteger unsigned ? UnsignedLong.valueOf(unsigned) : value);
            }
        }
        return record;
    }

    private Object value(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case INTEGER ->
                type.isUnsigned()
                        ? new BigInteger(pick("0", "1", "5", "9223372036854775808", "18446744073709551615"))
                        : type.bits() == Integer.SIZE
                                ? pick(0L, 3L, -2147483648L)
                                : pick(0L, 1L, 2L, -1L, 3L, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE);
            case DOUBLE -> pick(0.0, -1.5, 2.5, 0.1, 1e308);
            case STRING -> pick("", "a", "ab", " Ab\t", "12", "banana", "é🐱a");
            case TIMESTAMP_TZ -> Instant.ofEpochSecond(random.nextInt(), pick(0, 250_000_000));
            case ARRAY ->
                Stream.generate(() -> value(type.element()))
                        .limit(random.nextInt(4))
                        .toList();
            case MAP -> Map.of(pick("a", "ab"), value(type.value()), "", 0L);
            default -> Map.of("n", value(Type.BIGINT), "text", value(Type.STRING));
        };
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
