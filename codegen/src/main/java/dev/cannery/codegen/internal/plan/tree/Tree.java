package dev.cannery.codegen.internal.plan.tree;

/** An expression or a statement. Each is a record, whose components that are trees, or lists of them, are its parts. */
public sealed interface Tree permits Expression, Statement {}
