package dev.cannery.studio.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.build.PipelineFiles;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A project with a pipeline of eight nodes that branches. */
record Shop(Path home) {
    static final ClassLoader PLUGINS = Shop.class.getClassLoader();

    static Shop in(Path home) throws IOException {
        Path resources = Path.of("src/test/resources/shop");
        Shop shop = new Shop(home);
        Files.createDirectories(shop.pipelines());
        Files.copy(resources.resolve("orders.yaml"), shop.file());
        Files.copy(resources.resolve("orders.csv"), home.resolve("orders.csv"));
        Files.copy(resources.resolve("customers.csv"), home.resolve("customers.csv"));
        return shop;
    }

    Path pipelines() {
        return home.resolve("pipelines");
    }

    Path file() {
        return pipelines().resolve("orders.yaml");
    }

    String text() throws IOException {
        return Files.readString(file());
    }

    Studio studio() throws IOException {
        return new Studio(
                new Studio.Project(
                        pipelines(), PLUGINS, BuildEnvironment::empty, plan -> new TrialOptions().folder(home)),
                0);
    }

    Path report() throws IOException {
        Compilation compilation = new dev.cannery.codegen.internal.Compiler(
                        new Catalog(PLUGINS), BuildEnvironment.empty())
                .compile(PipelineFiles.read(pipelines()));
        assertThat(compilation.problems().hasErrors())
                .as(compilation.problems().report())
                .isFalse();
        Path report = home.resolve("target/report.html");
        Report.write(compilation.plans(), report);
        return report;
    }
}
