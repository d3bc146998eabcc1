package dev.cannery.api.function;

/**
 * A public class that holds {@link NamedFunction}s. The build finds it as a service, so it is listed in
 * {@code META-INF/services/dev.cannery.api.function.FunctionLibrary} and has a public constructor, which is never called.
 */
public interface FunctionLibrary {}
