package dev.cannery.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.file.PendingFile;
import dev.cannery.api.file.Store;
import dev.cannery.api.file.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RemoteFileSystemTest {
    private final FakeRun run = new FakeRun();

    @Test
    void aGlobReadsNoHiddenNameWhetherTheListingIsDeepOrNot() throws IOException {
        FileSystem store = new RemoteFileSystem(new Keys(
                List.of("m://lake/a/1.csv", "m://lake/a/_2.csv", "m://lake/_temporary/3.csv", "m://lake/.b/4.csv")));
        for (String glob : List.of("m://lake/**/*.csv", "m://lake/*/*.csv")) {
            assertThat(store.find(run, glob)).map(StoredFile::path).containsExactly("m://lake/a/1.csv");
        }
        assertThat(run.notes)
                .containsExactlyInAnyOrder("m://lake/_temporary was not read", "m://lake/a/_2.csv was not read");
    }

    @Test
    void anEmptyObjectDoesNotHideTheFolderOfItsName() throws IOException {
        FileSystem store = new RemoteFileSystem(new Keys(List.of("m://lake/a", "m://lake/a/1.csv")));
        assertThat(store.find(run, "m://lake/a")).map(StoredFile::path).containsExactly("m://lake/a/1.csv");
    }

    @Test
    void aWorkerTakesAFileWithoutAskingForItAndLearnsOfAChangeWhenItReads() throws IOException {
        StoredFile file = new RemoteFileSystem(new Keys(List.of())).file("m://lake/a.csv", 7, "v1");
        assertThat(file.size()).isEqualTo(7);
        assertThatThrownBy(file::open).hasMessage("it was changed or removed while it was being read");
    }

    /** Empty objects, listed as S3 lists them. */
    private record Keys(List<String> keys) implements Store {
        @Override
        public List<String> schemes() {
            return List.of("m");
        }

        @Override
        public Status stat(String path) throws IOException {
            if (!keys.contains(path)) {
                throw new FileNotFoundException("no such key");
            }
            return new Status(path, 0, "");
        }

        @Override
        public Optional<List<Status>> list(String folder, String prefix, boolean deep) {
            List<Status> entries = keys.stream()
                    .filter(key -> key.startsWith(folder))
                    .map(key -> deep || key.indexOf('/', folder.length()) < 0
                            ? key
                            : key.substring(0, key.indexOf('/', folder.length()) + 1))
                    .distinct()
                    .map(key -> new Status(key, 0, ""))
                    .toList();
            return entries.isEmpty() ? Optional.empty() : Optional.of(entries);
        }

        @Override
        public Ranges open(Status file) throws IOException {
            throw new FileNotFoundException();
        }

        @Override
        public PendingFile create(String path) {
            throw new AssertionError("nothing is written");
        }
    }
}
