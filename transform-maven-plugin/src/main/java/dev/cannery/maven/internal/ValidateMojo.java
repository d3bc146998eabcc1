package dev.cannery.maven.internal;

import dev.cannery.codegen.internal.tools.build.PipelineFiles;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Checks the pipelines as {@code generate} does, and writes nothing. */
@Mojo(
        name = "validate",
        defaultPhase = LifecyclePhase.VALIDATE,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class ValidateMojo extends TargetedMojo {
    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        int count = compile(
                        PipelineFiles.read(pipelines.toPath()),
                        plugins,
                        environment().aimAt(target()))
                .plans()
                .size();
        if (count > 0) {
            requireEngine(plugins);
        }
        getLog().info("No problems in " + count + (count == 1 ? " pipeline" : " pipelines"));
    }
}
