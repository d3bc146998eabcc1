package dev.cannery.studio.internal;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.studio.internal.view.Pictures;
import dev.cannery.studio.internal.web.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The page as a file: each pipeline's graph, schemas and lineage, and none of its options' values or rows. */
public final class Report {
    private Report() {}

    public static void write(List<Plan> plans, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        Files.writeString(
                file, Page.report(plans.stream().map(Pictures::of).toList()).html());
    }
}
