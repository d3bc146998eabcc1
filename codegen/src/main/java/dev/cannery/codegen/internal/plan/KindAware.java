package dev.cannery.codegen.internal.plan;

/** A transform that is about rows' kinds, and so is given an old row as it is, whether or not it was sent whole. */
public interface KindAware {}
