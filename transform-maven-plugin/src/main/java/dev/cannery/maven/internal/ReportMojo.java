package dev.cannery.maven.internal;

import dev.cannery.studio.internal.Report;
import java.io.File;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Writes one self-contained HTML page with each pipeline's graph, schemas and column lineage. */
@Mojo(name = "report", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class ReportMojo extends PipelinesMojo {
    /** The one pipeline to show; by default all. */
    @Parameter(property = "pipeline")
    private @Nullable String pipeline;

    /** The file to write. */
    @Parameter(property = "transform.report", defaultValue = "${project.build.directory}/cannery/report.html")
    private File report;

    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        Report.write(plan(files(pipeline), plugins, environment()).plans(), report.toPath());
        getLog().info("Wrote " + report);
    }
}
