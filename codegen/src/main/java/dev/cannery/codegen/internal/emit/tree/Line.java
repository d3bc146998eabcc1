package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;

/** A Java statement, with just enough structure to see how it ends and to move it to another method. */
sealed interface Line {
    /** The label of a jump out of the whole method. */
    String RETURN = "return";

    /** The name of the bad row in every handler. */
    String CAUGHT = "bad";

    /** The Java that it has outside its {@link #blocks}. */
    default Optional<CodeBlock> ownCode() {
        if (this instanceof Plain plain) {
            return Optional.of(plain.code());
        } else if (this instanceof Declaration variable) {
            return Optional.of(variable.value());
        } else if (this instanceof Branch branch) {
            return Optional.of(branch.condition());
        } else if (this instanceof Loop loop) {
            return Optional.of(loop.head());
        }
        return this instanceof Guard guard ? guard.handler().ownCode() : Optional.empty();
    }

    /** The blocks that it encloses in its own method. */
    default List<Lines> blocks() {
        if (this instanceof Branch branch) {
            return List.of(branch.then(), branch.otherwise());
        } else if (this instanceof Loop loop) {
            return List.of(loop.body());
        } else if (this instanceof Labeled labeled) {
            return List.of(labeled.body());
        }
        return this instanceof Guard guard ? List.of(guard.body()) : List.of();
    }

    /** Says where the lines after it come from. */
    record Origin(CodeBlock code) implements Line {}

    /** Whole statements, with their semicolons. */
    record Plain(CodeBlock code, boolean throwing) implements Line {}

    record Declaration(TypeName type, String name, CodeBlock value) implements Line {}

    record Branch(CodeBlock condition, Lines then, Lines otherwise) implements Line {}

    /** A loop whose head is not constant, or one that only a jump ends. */
    record Loop(CodeBlock head, boolean endless, Lines body) implements Line {}

    record Labeled(String label, Lines body) implements Line {}

    record Jump(String label) implements Line {}

    /** Catches a bad row under the name {@link #CAUGHT}. */
    record Guard(Lines body, Plain handler) implements Line {}

    /** Lines in a method of their own, which is named after the suggestion. */
    record Outlined(String suggestion, Lines body) implements Line {}
}
