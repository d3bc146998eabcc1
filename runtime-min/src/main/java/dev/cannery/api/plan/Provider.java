package dev.cannery.api.plan;

/**
 * A plugin that has no YAML key of its own, such as a format, a store or a JDBC dialect. It is a public class with a public
 * constructor without parameters, listed in {@code META-INF/services} under the name of the type that it implements.
 *
 * <p>The build finds it with {@link Planning#providers}. A factory may pass it on as an argument of its runtime, and
 * generated code then calls that constructor, so the jar searches for nothing. The constructor must be cheap.
 */
public interface Provider {}
