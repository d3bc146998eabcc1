package dev.cannery.studio.internal;

import dev.cannery.codegen.internal.model.Plan;
import dev.cannery.codegen.internal.plan.BuildEnvironment;
import dev.cannery.codegen.internal.plugin.Catalog;
import dev.cannery.codegen.internal.trial.TrialCompiler;
import dev.cannery.codegen.internal.trial.TrialOptions;
import dev.cannery.studio.internal.view.Forms;
import dev.cannery.studio.internal.web.Page;
import dev.cannery.studio.internal.web.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;

/** The live page. It serves until it is closed. */
public final class Studio implements AutoCloseable {
    private final TrialCompiler compiler;
    private final Server server;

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
            Calls calls = new Calls(project, catalog, compiler);
            calls.warmUp();
            server = new Server(Page.studio(Forms.of(catalog)), calls.byPath(), port);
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
