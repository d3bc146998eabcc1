package dev.cannery.studio.internal;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.trial.TrialCompiler;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import dev.cannery.studio.internal.view.Forms;
import dev.cannery.studio.internal.web.Page;
import dev.cannery.studio.internal.web.WebServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;

/** The live page. It serves until it is closed. */
public final class Studio implements AutoCloseable {
    private final TrialCompiler compiler;
    private final WebServer server;

    /**
     * What the studio works on.
     *
     * @param plugins the loader of the project's dependencies
     * @param environment gives a fresh one for each check
     * @param trial gives fresh options, with the params' values and the number of rows, for each run
     */
    public record Project(
            Path pipelines,
            ClassLoader plugins,
            Supplier<BuildEnvironment> environment,
            Function<Plan, TrialOptions> trial) {}

    /** Warms the compilers up, so that the first edit is as quick as any, and listens on a port, or with 0 on any. */
    public Studio(Project project, int port) throws IOException {
        Catalog catalog = new Catalog(project.plugins());
        compiler = new TrialCompiler(project.plugins());
        try {
            Endpoints calls = new Endpoints(project, catalog, compiler);
            calls.warmUp();
            server = new WebServer(Page.studio(Forms.of(catalog)), calls.byPath(), port);
        } catch (IOException | RuntimeException e) {
            compiler.close();
            throw e;
        }
    }

    /** The address to open. Its token lets its holder run code as this user. */
    public URI url() {
        return server.url();
    }

    @Override
    public void close() throws IOException {
        server.close();
        compiler.close();
    }
}
