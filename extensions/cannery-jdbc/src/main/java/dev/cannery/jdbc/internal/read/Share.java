package dev.cannery.jdbc.internal.read;

import dev.cannery.api.run.RunException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What one of an engine's workers reads. It holds no SQL of the pipeline's, since a query's values may be secrets.
 *
 * @param joinSnapshot the statements by which a connection joins the others' snapshot
 * @param spans in the order in which one process would read them; with none, the worker reads all
 */
record Share(List<String> joinSnapshot, List<Span> spans) implements Serializable {
    static final Share WHOLE = new Share(List.of(), List.of());

    private static final int VERSION = 1;
    private static final int SHARES_PER_WORKER = 2;
    private static final int MOST_SPANS = 50;

    /** Gives each share some neighbouring spans, which it reads on one connection. */
    static List<Share> of(List<String> joinSnapshot, List<Span> spans, int workers) {
        int size = Math.max(1, Math.min(MOST_SPANS, spans.size() / workers / SHARES_PER_WORKER));
        List<Share> shares = new ArrayList<>();
        for (int from = 0; from < spans.size(); from += size) {
            shares.add(new Share(
                    List.copyOf(joinSnapshot), List.copyOf(spans.subList(from, Math.min(spans.size(), from + size)))));
        }
        return shares;
    }

    static Share of(byte[] bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            int version = in.readInt();
            if (version != VERSION) {
                throw new RunException(
                        "a stored share has format " + version + ", but this version of Cannery reads " + VERSION);
            }
            return (Share) in.readObject();
        }
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeInt(VERSION);
            out.writeObject(this);
        }
        return bytes.toByteArray();
    }
}
