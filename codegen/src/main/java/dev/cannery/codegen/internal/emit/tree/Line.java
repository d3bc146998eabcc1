package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;

/** A Java statement, with just enough structure to see how it ends and to move it to another method. */
sealed interface Line {
    /** The label of a jump out of the whole step. */
    String RETURN = "return";

    /** Whole statements, with their semicolons. */
    record Plain(CodeBlock code, boolean throwing) implements Line {}

    record Declaration(TypeName type, String name, CodeBlock value) implements Line {}

    record Branch(CodeBlock condition, Lines then, Lines otherwise) implements Line {}

    /** A loop whose head is not constant, or one that only a jump ends. */
    record Loop(CodeBlock head, boolean endless, Lines body) implements Line {}

    record Labeled(String label, Lines body) implements Line {}

    record Jump(String label) implements Line {}

    /** Catches a bad row under the name {@code caught}. */
    record Guard(Lines body, String caught, Plain handler) implements Line {}

    /** Lines in a method of their own. */
    record Outlined(Lines body) implements Line {}
}
