package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.internal.graph.Stage;
import dev.cannery.internal.graph.StageContext;
import javax.lang.model.element.Modifier;

/** The members of a stage's class while it is being written. Instance fields are set in its constructor, in order. */
final class StageClass {
    static final CodeBlock CONTEXT = CodeBlock.of("context");

    final JavaNames names;
    private final TypeSpec.Builder type;
    private final MethodSpec.Builder constructor =
            MethodSpec.constructorBuilder().addParameter(StageContext.class, "context");

    /** Takes the names of the enclosing class too, whose static methods no method of this one may hide. */
    StageClass(String name, JavaNames names) {
        this.names = names;
        type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(Stage.class);
        add(FieldSpec.builder(StageContext.class, "context", Modifier.PRIVATE, Modifier.FINAL)
                .initializer(CONTEXT)
                .build());
    }

    /** Adds a final field, and gives the code that reads it. */
    CodeBlock field(Class<?> fieldType, String words, CodeBlock value) {
        String name = names.member(words);
        add(FieldSpec.builder(fieldType, name, Modifier.PRIVATE, Modifier.FINAL)
                .initializer(value)
                .build());
        return CodeBlock.of("$N", name);
    }

    void add(FieldSpec field) {
        if (field.modifiers().contains(Modifier.STATIC) || field.initializer().isEmpty()) {
            type.addField(field);
        } else {
            type.addField(FieldSpec.builder(
                            field.type(), field.name(), field.modifiers().toArray(Modifier[]::new))
                    .build());
            constructor.addCode("this.$N = $L;\n", field, field.initializer());
        }
    }

    void add(MethodSpec method) {
        type.addMethod(method);
    }

    TypeSpec build() {
        return type.addMethod(constructor.build()).build();
    }
}
