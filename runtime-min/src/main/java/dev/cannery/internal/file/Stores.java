package dev.cannery.internal.file;

import dev.cannery.api.file.Store;
import dev.cannery.api.run.RunContext;
import java.util.List;

/** Some stores, and this machine's files. Of all nodes' instances of one store, the run uses the first. */
public record Stores(List<Store> stores) implements FileSystems {
    @Override
    public FileSystem of(RunContext context, String path) {
        for (Store store : stores) {
            if (store.schemes().contains(FileSystems.scheme(path))) {
                return context.shared(RemoteFileSystem.class, store.getClass(), () -> new RemoteFileSystem(store));
            }
        }
        return new FileSystems.Local().of(context, path);
    }
}
