package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** The stores of one run. */
public final class Stores implements AutoCloseable, Supplier<Stores> {
    private final Store local = new LocalStore();
    private final List<Store> remote = new ArrayList<>();

    private Stores() {}

    /** What stands before {@code ://} in a path, or the empty string. */
    public static String scheme(String path) {
        int end = path.indexOf("://");
        return end < 0 || path.indexOf('/') < end ? "" : path.substring(0, end).toLowerCase(Locale.ROOT);
    }

    static Store of(RunContext context, String path) {
        return context.shared(Stores.class, Stores.class, new Stores()).find(path);
    }

    /** Offers itself as the run's one instance. */
    @Override
    public Stores get() {
        return this;
    }

    private synchronized Store find(String path) {
        String scheme = scheme(path);
        if (scheme.isEmpty()) {
            return local;
        }
        if (remote.isEmpty()) {
            for (Store store : ServiceLoader.load(Store.class, Store.class.getClassLoader())) {
                remote.add(store);
            }
        }
        for (Store store : remote) {
            if (store.schemes().contains(scheme)) {
                return store;
            }
        }
        throw new RunException("this jar cannot reach " + scheme + ":// paths; s3:// needs the dependency cannery-s3,"
                + " and hdfs:// cannery-hdfs");
    }

    @Override
    public synchronized void close() throws IOException {
        for (Store store : remote) {
            store.close();
        }
    }
}
