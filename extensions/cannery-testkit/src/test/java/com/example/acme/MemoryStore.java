package com.example.acme;

import com.google.auto.service.AutoService;
import dev.cannery.api.file.PendingFile;
import dev.cannery.api.file.Store;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A user's store: {@code memory://} paths are the keys of a map. */
@AutoService(Store.class)
public final class MemoryStore implements Store {
    public static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();

    @Override
    public List<String> schemes() {
        return List.of("memory");
    }

    @Override
    public Status stat(String path) throws FileNotFoundException {
        byte[] bytes = FILES.get(path);
        if (bytes == null) {
            throw new FileNotFoundException("nothing is remembered there");
        }
        return new Status(path, bytes.length, Integer.toString(Arrays.hashCode(bytes)));
    }

    @Override
    public Optional<List<Status>> list(String folder, String prefix, boolean deep) throws IOException {
        Set<Status> entries = new HashSet<>();
        for (String path : FILES.keySet()) {
            int slash = path.indexOf('/', folder.length());
            if (path.startsWith(folder)) {
                entries.add(slash < 0 ? stat(path) : Status.folder(path.substring(0, slash + 1)));
            }
        }
        return entries.isEmpty() ? Optional.empty() : Optional.of(List.copyOf(entries));
    }

    @Override
    public Ranges open(Status file) throws IOException {
        byte[] bytes = FILES.get(file.path());
        if (!stat(file.path()).equals(file)) {
            throw new FileNotFoundException();
        }
        return (position, into, count) -> System.arraycopy(bytes, (int) position, into, 0, count);
    }

    @Override
    public PendingFile create(String path) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return new PendingFile() {
            @Override
            public OutputStream open() {
                return bytes;
            }

            @Override
            public void publish() {
                FILES.put(path, bytes.toByteArray());
            }

            @Override
            public void discard() {}
        };
    }
}
