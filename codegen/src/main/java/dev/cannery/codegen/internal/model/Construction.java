package dev.cannery.codegen.internal.model;

import java.util.List;

/** A runtime's class, and the arguments that its constructor takes after its context. */
public record Construction(Class<?> runtime, List<Object> arguments) {}
