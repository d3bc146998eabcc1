package dev.cannery.codegen.internal.plan;

/**
 * A transform whose runtime finds columns by name, and looks only at its keys, at those that it depends on, and at those
 * from which it says that it makes others. The optimiser may take any other column out of its input.
 */
public interface DeclaresReads {}
