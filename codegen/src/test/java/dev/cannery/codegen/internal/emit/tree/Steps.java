package dev.cannery.codegen.internal.emit.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles many steps in one run of javac, each as a class of its own, and runs them on one input row. */
public final class Steps {
    public static final Instant NOW = Instant.parse("2024-03-05T14:30:00Z");

    /** What the running step has passed to {@link #observe}, and the rows that it has emitted. */
    private static final ThreadLocal<List<Object>> SEEN = ThreadLocal.withInitial(ArrayList::new);

    private final Row input;
    private final Path folder;
    private final List<TypeSpec> types = new ArrayList<>();
    private final List<Row> outputs = new ArrayList<>();
    private final List<Runnable> instances = new ArrayList<>();

    public Steps(Row input, Path folder) {
        this.input = input;
        this.folder = folder;
    }

    /** A function that hands a value, of whatever type, to the test. */
    public static boolean observe(@Nullable Object value) {
        return SEEN.get().add(value);
    }

    /** Adds a step whose one result is the value as a dynamic one, and gives its number. */
    public int add(Expression value) {
        return add(new Statement.Evaluate(Overloads.call(Steps.class, "observe", value)));
    }

    /** Adds a step whose results are the rows that it emits, and gives its number. */
    public int add(Statement body, Column... added) {
        Row output = new Row(Schema.of(added));
        Host host = new Host("Step" + types.size(), output.schema());
        CodeBlock code = TreeEmitter.emit(body, host);
        types.add(host.type
                .addMethod(MethodSpec.methodBuilder("run")
                        .addModifiers(Modifier.PUBLIC)
                        .addCode(code)
                        .build())
                .build());
        outputs.add(output);
        return types.size() - 1;
    }

    public String source(int step) {
        return JavaFile.builder("", types.get(step))
                .skipJavaLangImports(true)
                .build()
                .toString();
    }

    public Path classFile(int step) {
        return folder.resolve("Step" + step + ".class");
    }

    public void compile() throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none", "-g:none", "-Xlint:unchecked", "-Werror", "-cp", System.getProperty("java.class.path")));
        for (int i = 0; i < types.size(); i++) {
            arguments.add(Files.writeString(folder.resolve("Step" + i + ".java"), source(i))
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
        for (int i = 0; i < types.size(); i++) {
            Base.NEXT.set(new Base.Parts(input, outputs.get(i), (StageContext) context));
            instances.add(
                    (Runnable) loader.loadClass("Step" + i).getConstructor().newInstance());
        }
    }

    /** Runs a step, and gives its results, which end with the bad row if there was one. */
    public List<Object> run(int step) {
        SEEN.set(new ArrayList<>());
        try {
            instances.get(step).run();
        } catch (BadRowException e) {
            observe(e);
        }
        return SEEN.get();
    }

    public Runnable instance(int step) {
        return instances.get(step);
    }

    /** Gives the initialisers of a generated class their rows. */
    public abstract static class Base implements Runnable {
        private static final ThreadLocal<Parts> NEXT = new ThreadLocal<>();

        public record Parts(Row input, Row output, StageContext context) {}

        protected final Parts parts = NEXT.get();

        protected final void emit() {
            observe(JsonValues.format(parts.output(), false));
        }
    }

    private final class Host implements StageScope {
        private final TypeSpec.Builder type;
        private final Schema output;
        private final NameAllocator names = new NameAllocator();
        private final Map<String, Integer> uses = new HashMap<>();
        private final Map<String, CodeBlock> cells = new HashMap<>();

        Host(String name, Schema output) {
            this.type =
                    TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC).superclass(Base.class);
            this.output = output;
            names.newName("parts");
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
        public CodeBlock emit(int index) {
            return CodeBlock.of("emit();\n");
        }

        @Override
        public String name(String suggestion) {
            int count = uses.merge(suggestion, 1, Integer::sum);
            return names.newName(count == 1 ? suggestion : suggestion + count);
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
