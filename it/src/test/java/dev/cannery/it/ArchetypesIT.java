package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The path of a plugin's author, outside the checkout: from nothing to their transform in a jar. */
class ArchetypesIT {
    @Test
    void aGeneratedPluginRunsInAGeneratedPipeline(@TempDir Path home) throws Exception {
        generate(home, "transform-plugin-archetype", "masking");
        assertThat(Commands.maven(home.resolve("masking"), "install")
                        .succeeded()
                        .stdout())
                .contains("Tests run: 3, Failures: 0");

        generate(home, "pipeline-archetype", "shop");
        Path shop = home.resolve("shop");
        edit(
                shop.resolve("pom.xml"),
                "<dependencies>",
                "<dependencies><dependency><groupId>dev.cannery.it</groupId><artifactId>masking</artifactId><version>1.0-SNAPSHOT</version></dependency>");
        edit(shop.resolve("src/main/pipelines/orders.yaml"), "drop: [status]", "drop: [status]\n    mask: card");
        Commands.maven(shop, "package").succeeded();
        Commands.java(shop, "-jar", "target/shop.jar").succeeded();
        assertThat(shop.resolve("out/orders.jsonl")).hasContent("""
                {"id":1,"card":"************3333","price":19.99,"quantity":3,"total":59.97}
                {"id":3,"card":null,"price":0.50,"quantity":10,"total":5.00}
                """);

        byte[] first = Files.readAllBytes(shop.resolve("target/shop.jar"));
        Commands.maven(shop, "clean", "package").succeeded();
        assertThat(shop.resolve("target/shop.jar")).hasBinaryContent(first);
    }

    private static void generate(Path folder, String archetype, String artifact) throws Exception {
        Commands.maven(
                        folder,
                        "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                        "-DarchetypeCatalog=internal",
                        "-DarchetypeGroupId=dev.cannery",
                        "-DarchetypeArtifactId=" + archetype,
                        "-DarchetypeVersion=" + Commands.VERSION,
                        "-DgroupId=dev.cannery.it",
                        "-DartifactId=" + artifact,
                        "-Dpackage=com.example." + artifact)
                .succeeded();
    }

    private static void edit(Path file, String old, String replacement) throws IOException {
        String text = Files.readString(file);
        assertThat(text).contains(old);
        Files.writeString(file, text.replace(old, replacement));
    }
}
