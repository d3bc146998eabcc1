package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.cannery.api.data.Column;

/** The stage class into which one step's code goes. */
public interface StageScope {
    /** A final field that holds an input column's cell, as its own class. */
    CodeBlock input(Column column);

    /** A final field that holds the cell of a column that the step adds, as its own class. */
    CodeBlock output(Column column);

    /** The row's {@link dev.cannery.api.data.Envelope}. */
    CodeBlock envelope();

    /** The stage's {@link dev.cannery.internal.graph.StageContext}, which initialisers of fields may use too. */
    CodeBlock context();

    /** The statements that pass a row to one of the step's outputs. They never throw a bad row. */
    CodeBlock emit(int output);

    /** A Java name like the suggestion, which no member of the class has or will have. */
    String name(String suggestion);

    /** Adds a field, named through {@link #name}. Fields are initialised in the order in which they are added. */
    void add(FieldSpec field);

    /** Adds a method, named through {@link #name}. */
    void add(MethodSpec method);
}
