package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Column;

/** How one step's tree is joined to its stage. */
public interface StepScope {
    /** A final field that holds an input column's cell, as its own class. */
    CodeBlock input(Column column);

    /** A final field that holds the cell of a column that the step adds, as its own class. */
    CodeBlock output(Column column);

    /** Adds to the method the code that passes a row to one of the step's outputs. */
    void emit(int output);
}
