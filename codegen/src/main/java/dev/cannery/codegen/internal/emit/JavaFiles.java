package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.util.regex.Pattern;

/** The form that all generated files have. */
final class JavaFiles {
    /** The lines that {@link #around} puts before a class. */
    static final int LINES_BEFORE = 3;

    /** JavaPoet parts every field from the next. */
    private static final Pattern BETWEEN_FIELDS =
            Pattern.compile("(?m)^( +private [^(\n]*;\n)\n(?= +private [^(\n]*;$)");

    private JavaFiles() {}

    static String path(ClassName name) {
        return name.canonicalName().replace('.', '/') + ".java";
    }

    static String print(ClassName name, TypeSpec type) {
        JavaFile file = JavaFile.builder(name.packageName(), type)
                .skipJavaLangImports(true)
                .indent("    ")
                .build();
        return Emitter.HEADER + "\n" + BETWEEN_FIELDS.matcher(file.toString()).replaceAll("$1");
    }

    /** The file of a class that is text already. */
    static String around(ClassName name, String source) {
        return Emitter.HEADER + "\npackage " + name.packageName() + ";\n\n" + source;
    }
}
