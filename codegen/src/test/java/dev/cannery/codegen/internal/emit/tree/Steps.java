package dev.cannery.codegen.internal.emit.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.History;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.DeepStack;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Trees;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.Unsteady;
import dev.cannery.internal.graph.Counters;
import dev.cannery.internal.graph.ResyncPlan;
import dev.cannery.internal.graph.StageContext;
import dev.cannery.internal.value.json.JsonValues;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Compiles many steps in one run of javac, each as a class of its own, and runs them on one input row. Each is compiled as it
 * is and optimised, and every run checks that the two agree.
 */
public final class Steps {
    public static final Instant NOW = Instant.parse("2024-03-05T14:30:00Z");

    /** What the running step has passed to {@link #observe}, and the rows that it has emitted. */
    private static final ThreadLocal<List<Object>> SEEN = ThreadLocal.withInitial(ArrayList::new);

    private final Row input;
    private final Path folder;
    private final List<Variant> variants = new ArrayList<>();
    private final List<Variant> written = new ArrayList<>();
    private final List<Variant> optimised = new ArrayList<>();
    private final IdentityHashMap<Variant, Runnable> instances = new IdentityHashMap<>();

    private record Variant(TypeSpec type, Row output) {
        String source() {
            return JavaFile.builder("", type).skipJavaLangImports(true).build().toString();
        }
    }

    public Steps(Row input, Path folder) {
        this.input = input;
        this.folder = folder;
    }

    /** A function that hands a value, of whatever type, to the test. */
    @Total
    @Unsteady
    public static boolean observe(@Nullable Object value) {
        return SEEN.get().add(value);
    }

    /** Adds a step whose one result is the value as a dynamic one, and gives its number. */
    public int add(Expression value) {
        return add(new Statement.Evaluate(Overloads.call(Steps.class, "observe", value)));
    }

    /** Adds a step whose results are the rows that it emits, and gives its number. */
    public int add(Statement body, Column... added) {
        Edge from = new Edge(new Table("in", input.schema()), "source", History.NONE);
        Edge to = new Edge(new Table("out", Schema.of(added)), "step", History.NONE);
        List<Port.Provenance> columns = Collections.nCopies(added.length, new Port.Computed(Optional.empty()));
        Step.Compute step = DeepStack.call(
                () -> Step.Compute.of("step", null, from, List.of(new Port(Plan.MAIN, 0, to, columns)), body));
        Step.Compute better = (Step.Compute) Optimizer.KEEPING_COLUMNS
                .optimize(new Plan(null, List.of(step), Map.of(), false, ResyncPlan.NONE))
                .steps()
                .get(0);
        Variant plain = variant("Step" + written.size(), step);
        boolean random = Trees.all(body).stream()
                .anyMatch(tree -> tree instanceof Expression.Call call
                        && call.function().isUnsteady()
                        && call.function().method().getDeclaringClass() != Steps.class);
        optimised.add(random ? plain : variant("Optimised" + written.size(), better));
        written.add(plain);
        return written.size() - 1;
    }

    private Variant variant(String name, Step.Compute step) {
        Row output = new Row(step.outputs().get(0).table().schema());
        variants.add(new Variant(DeepStack.call(() -> new Host(name, step).emit()), output));
        return variants.get(variants.size() - 1);
    }

    public String source(int step) {
        return optimised.get(step).source();
    }

    public Path classFile(int step) {
        return folder.resolve(optimised.get(step).type().name() + ".class");
    }

    public void compile() throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none", "-g:none", "-Xlint:unchecked", "-Werror", "-cp", System.getProperty("java.class.path")));
        for (Variant variant : variants) {
            arguments.add(Files.writeString(folder.resolve(variant.type().name() + ".java"), variant.source())
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Steps.class.getClassLoader());
        Object context = Proxy.newProxyInstance(
                loader,
                new Class<?>[] {StageContext.class},
                (proxy, method, given) -> method.getName().equals("now") ? NOW : (Object) 10L);
        for (Variant variant : variants) {
            Base.NEXT.set(new Base.Parts(input, variant.output(), (StageContext) context));
            instances.put(variant, (Runnable)
                    loader.loadClass(variant.type().name()).getConstructor().newInstance());
        }
    }

    /** Runs a step, and gives its results, which end with the bad row if there was one. */
    public List<Object> run(int step) {
        List<Object> expected = run(written.get(step));
        if (!optimised.get(step).type().name().equals(written.get(step).type().name())) {
            assertThat(exactly(run(optimised.get(step))))
                    .as(() -> source(step) + input)
                    .isEqualTo(exactly(expected));
        }
        return expected;
    }

    private List<Object> run(Variant variant) {
        SEEN.set(new ArrayList<>());
        try {
            instances.get(variant).run();
        } catch (BadRowException e) {
            throw new AssertionError("a bad row was not foreseen in\n" + variant.source() + input, e);
        }
        return SEEN.get();
    }

    /** A value as text that shows its class too. */
    private static String exactly(Object value) {
        if (value instanceof Collection<?> parts) {
            return parts.stream().map(Steps::exactly).toList().toString();
        } else if (value instanceof Map<?, ?> map) {
            return exactly(map.keySet()) + exactly(map.values());
        } else if (value instanceof BadRowException bad) {
            return bad + " in " + bad.field();
        }
        return value instanceof byte[] bytes
                ? Arrays.toString(bytes)
                : value == null ? "null" : value + " of " + value.getClass();
    }

    public Runnable instance(int step) {
        return instances.get(optimised.get(step));
    }

    /** Gives the initialisers of a generated class their rows. */
    public abstract static class Base implements Runnable {
        private static final ThreadLocal<Parts> NEXT = new ThreadLocal<>();

        public record Parts(Row input, Row output, StageContext context) {}

        protected final Parts parts = NEXT.get();

        protected final Counters counters = new Counters() {
            @Override
            public void reject(Row row, BadRowException cause) {
                observe(cause);
            }
        };

        protected final void emit() {
            observe(JsonValues.format(parts.output(), false));
        }
    }

    private final class Host implements StageScope, StepScope {
        private final TypeSpec.Builder type;
        private final Step.Compute step;
        private final Schema output;
        private final JavaNames names = new JavaNames("parts", "bad", "run", "emit", "counters");
        private final Map<String, CodeBlock> cells = new HashMap<>();
        private final TreeEmitter trees = new TreeEmitter(this);
        private final MethodCode run =
                trees.method(MethodSpec.methodBuilder("run").addModifiers(Modifier.PUBLIC));

        Host(String name, Step.Compute step) {
            this.type =
                    TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC).superclass(Base.class);
            this.step = step;
            this.output = step.outputs().get(0).table().schema();
        }

        TypeSpec emit() {
            Runnable body = () -> run.step(step.body(), this);
            if (step.failures().isEmpty()) {
                body.run();
            } else {
                run.rejectOnFailure(step.failures(), CodeBlock.of("counters"), CodeBlock.of("null"), body);
            }
            trees.finish();
            return type.build();
        }

        private CodeBlock cell(String row, Schema schema, Column column) {
            return cells.computeIfAbsent(row + column.name(), key -> {
                Class<?> holder = Cell.of(column.type()).getClass();
                String name = name(column.name());
                add(FieldSpec.builder(holder, name, Modifier.FINAL)
                        .initializer("($T) parts.$L().cell($L)", holder, row, schema.indexOf(column.name()))
                        .build());
                return CodeBlock.of("$L", name);
            });
        }

        @Override
        public CodeBlock input(Column column) {
            return cell("input", input.schema(), column);
        }

        @Override
        public CodeBlock output(Column column) {
            return cell("output", output, column);
        }

        @Override
        public CodeBlock envelope() {
            return CodeBlock.of("parts.input().envelope()");
        }

        @Override
        public CodeBlock context() {
            return CodeBlock.of("parts.context()");
        }

        @Override
        public CodeBlock contextField() {
            return context();
        }

        @Override
        public void emit(int index) {
            run.statement("emit()");
        }

        @Override
        public String name(String suggestion) {
            return names.member(suggestion);
        }

        @Override
        public void afterFields(CodeBlock statements) {
            type.addMethod(MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PUBLIC)
                    .addCode(statements)
                    .build());
        }

        @Override
        public void add(FieldSpec field) {
            type.addField(field);
        }

        @Override
        public void add(MethodSpec method) {
            type.addMethod(method);
        }
    }
}
