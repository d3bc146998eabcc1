package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.Envelope;
import dev.cannery.codegen.internal.emit.tree.StageScope;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.internal.graph.Stage;
import dev.cannery.internal.graph.StageContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The members of a stage's class while it is being written. Instance fields are set in its constructor, in order. */
final class StageClass implements StageScope {
    /** Setting a field takes some tens of bytes of a method's 65,535. */
    private static final int FIELDS_PER_METHOD = 500;

    private final JavaNames names;
    private final TypeSpec.Builder type;
    private final List<FieldSpec> fields = new ArrayList<>();
    private final CodeBlock.Builder afterFields = CodeBlock.builder();
    private final List<MethodSpec> setUpMethods = new ArrayList<>();
    private final Map<String, CodeBlock> asked = new HashMap<>();

    /** Takes the names of the enclosing class too, whose static methods no method of this one may hide. */
    StageClass(String name, JavaNames names) {
        this.names = names;
        type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(Stage.class);
    }

    /** Adds a final field, and gives the code that reads it. */
    CodeBlock field(Class<?> fieldType, String words, CodeBlock value) {
        String name = names.member(words);
        add(FieldSpec.builder(fieldType, name, Modifier.PRIVATE, Modifier.FINAL)
                .initializer(value)
                .build());
        return CodeBlock.of("$N", name);
    }

    /** A final field that is added when it is first asked for with this value. */
    CodeBlock sharedField(Class<?> fieldType, String words, CodeBlock value) {
        return asked.computeIfAbsent(value.toString(), unused -> field(fieldType, words, value));
    }

    /** Adds a method that only the constructor calls. It stands after those that rows pass through. */
    void addSetUp(MethodSpec method) {
        setUpMethods.add(method);
    }

    @Override
    public CodeBlock context() {
        return CodeBlock.of("context");
    }

    @Override
    public CodeBlock contextField() {
        return sharedField(StageContext.class, "stage context", context());
    }

    @Override
    public CodeBlock envelope() {
        return sharedField(Envelope.class, "envelope", CodeBlock.of("context.input().envelope()"));
    }

    @Override
    public String name(String suggestion) {
        return names.member(suggestion);
    }

    @Override
    public void add(FieldSpec field) {
        fields.add(field);
    }

    @Override
    public void add(MethodSpec method) {
        type.addMethod(method.toBuilder().addCode(OriginMarks.END_OF_METHOD).build());
    }

    @Override
    public void afterFields(CodeBlock statements) {
        afterFields.add(statements);
    }

    TypeSpec build() {
        List<CodeBlock> assignments = fields.stream()
                .filter(field -> !field.initializer().isEmpty())
                .map(field -> CodeBlock.of("$N = $L;\n", field, field.initializer()))
                .toList();
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameter(StageContext.class, "context");
        boolean inParts = assignments.size() > FIELDS_PER_METHOD;
        for (FieldSpec field : fields) {
            // Only the constructor itself can set a final field.
            Modifier[] modifiers = inParts
                    ? new Modifier[] {Modifier.PRIVATE}
                    : field.modifiers().toArray(Modifier[]::new);
            type.addField(field.type(), field.name(), modifiers);
        }
        for (int from = 0; from < assignments.size(); from += FIELDS_PER_METHOD) {
            List<CodeBlock> part = assignments.subList(from, Math.min(from + FIELDS_PER_METHOD, assignments.size()));
            constructor.addCode(inParts ? callOf(CodeBlock.join(part, "")) : CodeBlock.join(part, ""));
        }
        return type.addMethod(constructor.addCode(afterFields.build()).build())
                .addMethods(setUpMethods)
                .build();
    }

    private CodeBlock callOf(CodeBlock assignments) {
        MethodSpec method = MethodSpec.methodBuilder(names.member("set up fields"))
                .addModifiers(Modifier.PRIVATE)
                .addParameter(StageContext.class, "context")
                .addCode(assignments)
                .build();
        addSetUp(method);
        return CodeBlock.of("$N(context);\n", method);
    }
}
