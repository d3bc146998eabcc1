package dev.cannery.studio.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineFolderTest {
    @TempDir
    Path home;

    private Path file;
    private PipelineFolder folder;

    @BeforeEach
    void write() throws IOException {
        file = Files.writeString(
                Files.createDirectories(home.resolve("pipelines/sub")).resolve("p.yaml"), "old");
        folder = new PipelineFolder(home.resolve("pipelines"));
    }

    @Test
    void savesWithTheSamePermissionsAndLeavesNothingElse() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        folder.save("sub/p.yaml", "old", "é");
        assertThat(Files.readString(file)).isEqualTo("é");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(file.getParent().toFile().list()).containsExactly("p.yaml");
    }

    @Test
    void doesNotOverwriteAnEditMadeMeanwhile() {
        assertThatThrownBy(() -> folder.save("sub/p.yaml", "older", "new")).hasMessageContaining("changed meanwhile");
        assertThat(file).hasContent("old");
        assertThat(file.getParent().toFile().list()).containsExactly("p.yaml");
    }

    @Test
    void reachesNothingButTheProjectsPipelines() throws IOException {
        Path outside =
                Files.writeString(Files.createDirectory(home.resolve("other")).resolve("o.yaml"), "old");
        Path lock = Files.writeString(home.resolve("pipelines/schemas.lock.json"), "old");
        Files.createSymbolicLink(home.resolve("pipelines/link.yaml"), outside);
        Files.createSymbolicLink(home.resolve("pipelines/linked"), outside.getParent());

        assertThat(folder.names()).containsExactly("sub/p.yaml");
        for (String name : List.of(
                "../other/o.yaml", outside.toString(), "link.yaml", "linked/o.yaml", "schemas.lock.json", "new.yaml")) {
            assertThatThrownBy(() -> folder.save(name, "old", "new")).hasMessageContaining("there is no pipeline");
            assertThatThrownBy(() -> folder.read(name)).hasMessageContaining("there is no pipeline");
        }
        assertThat(outside).hasContent("old");
        assertThat(lock).hasContent("old");
    }
}
