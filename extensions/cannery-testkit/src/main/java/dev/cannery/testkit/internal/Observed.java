package dev.cannery.testkit.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row that came out, and its lineage. */
public record Observed(String json, @Nullable List<String> lineage) {}
