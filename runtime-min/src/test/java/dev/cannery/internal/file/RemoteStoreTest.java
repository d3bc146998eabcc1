package dev.cannery.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RemoteStoreTest {
    private final FakeRun run = new FakeRun();

    @Test
    void aGlobReadsNoHiddenNameWhetherTheListingIsDeepOrNot() throws IOException {
        Store store =
                new Keys("m://lake/a/1.csv", "m://lake/a/_2.csv", "m://lake/_temporary/3.csv", "m://lake/.b/4.csv");
        for (String glob : List.of("m://lake/**/*.csv", "m://lake/*/*.csv")) {
            assertThat(store.find(run, glob)).map(StoredFile::path).containsExactly("m://lake/a/1.csv");
        }
        assertThat(run.notes)
                .containsExactlyInAnyOrder("m://lake/_temporary was not read", "m://lake/a/_2.csv was not read");
    }

    @Test
    void anEmptyObjectDoesNotHideTheFolderOfItsName() throws IOException {
        Store store = new Keys("m://lake/a", "m://lake/a/1.csv");
        assertThat(store.find(run, "m://lake/a")).map(StoredFile::path).containsExactly("m://lake/a/1.csv");
    }

    /** Empty objects, listed as S3 lists them. */
    private static final class Keys extends RemoteStore {
        private final List<String> keys;

        Keys(String... keys) {
            super("no such key");
            this.keys = List.of(keys);
        }

        @Override
        public List<String> schemes() {
            return List.of("m");
        }

        @Override
        public Optional<StoredFile> file(String path) {
            return Optional.of(path).filter(keys::contains).map(this::object);
        }

        @Override
        protected Optional<Listing> list(String folder, String prefix, boolean deep) {
            List<String> below =
                    keys.stream().filter(key -> key.startsWith(folder)).toList();
            List<String> entries = below.stream()
                    .map(key -> deep || key.indexOf('/', folder.length()) < 0
                            ? key
                            : key.substring(0, key.indexOf('/', folder.length()) + 1))
                    .distinct()
                    .toList();
            return Optional.of(new Listing(
                            entries.stream()
                                    .filter(key -> !key.endsWith("/"))
                                    .map(this::object)
                                    .toList(),
                            entries.stream().filter(key -> key.endsWith("/")).toList()))
                    .filter(listing -> !below.isEmpty());
        }

        private StoredFile object(String path) {
            return new RemoteFile(path, 0, transfers()) {
                @Override
                protected Ranges ranges() {
                    throw new AssertionError("nothing is read");
                }
            };
        }

        @Override
        protected PendingFile newDraft(String path) {
            throw new AssertionError("nothing is written");
        }
    }
}
