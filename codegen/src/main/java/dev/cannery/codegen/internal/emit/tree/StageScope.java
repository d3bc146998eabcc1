package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;

/** The stage class into which trees' code goes. */
public interface StageScope {
    /** The stage's {@link dev.cannery.internal.graph.StageContext}, for the initialisers of fields. */
    CodeBlock context();

    /** The same, for methods. */
    CodeBlock contextField();

    /** The row's {@link dev.cannery.api.data.Envelope}. */
    CodeBlock envelope();

    /** A Java name like the suggestion, which no member of the class has or will have. */
    String name(String suggestion);

    /** Adds a field, named through {@link #name}. Fields are initialised in the order in which they are added. */
    void add(FieldSpec field);

    /** Adds a method, named through {@link #name}. */
    void add(MethodSpec method);

    /** Adds statements that run once, after all fields have been initialised. */
    void afterFields(CodeBlock statements);
}
