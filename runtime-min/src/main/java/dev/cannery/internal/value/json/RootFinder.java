package dev.cannery.internal.value.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the document around the array that {@code root} names, and finds that array. It is fed all but the array's
 * inside, and keeps nothing but its path. Faults are {@link RunException}s that lack their place.
 */
public final class RootFinder {
    private static final int MAX_SUGGESTIONS = 5;

    private final String root;
    private final JsonParser parser;
    private final ByteArrayFeeder feeder;
    private final Set<String> otherArrays = new LinkedHashSet<>();
    private boolean found;
    private boolean ended;
    private int pieceStart;

    public RootFinder(String root) {
        this.root = root;
        try {
            parser = JacksonReader.FACTORY.createNonBlockingByteArrayParser();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        feeder = (ByteArrayFeeder) parser.getNonBlockingInputFeeder();
    }

    public boolean isFound() {
        return found;
    }

    /** A place on the line of the last fault. */
    public int pieceStart() {
        return pieceStart;
    }

    /** Takes bytes in pieces that end at brackets and lines. Returns their end, or the place just inside the array. */
    public int feed(byte[] bytes, int from, int end) {
        boolean searching = !found;
        int at = from;
        while (at < end && !(searching && found)) {
            pieceStart = at;
            do {
                at++;
            } while (at < end && bytes[at - 1] != '[' && bytes[at - 1] != '\n');
            parse(bytes, pieceStart, at);
        }
        return at;
    }

    private void parse(byte[] bytes, int from, int to) {
        try {
            feeder.feedInput(bytes, from, to);
            drain();
        } catch (IOException e) {
            throw new RunException("invalid JSON in the document around '" + root + "'", e);
        }
    }

    public void finish() {
        parse(new byte[] {' '}, 0, 1); // Ends any word that the file stops in.

        if (!found) {
            String others = otherArrays.isEmpty() ? "" : "; it has arrays at: " + String.join(", ", otherArrays);
            throw new RunException("the document has no array at root '" + root + "'" + others);
        } else if (!ended) {
            throw new RunException("invalid JSON: the file ends before its document does");
        }
    }

    private void drain() throws IOException {
        for (JsonToken token = parser.nextToken(); token != JsonToken.NOT_AVAILABLE; token = parser.nextToken()) {
            JsonStreamContext context = parser.getParsingContext();
            if (ended) {
                throw new RunException("invalid JSON: text follows the end of the document");
            } else if (context.getNestingDepth() > JsonReader.MAX_DEPTH) {
                throw new RunException(JacksonReader.TOO_DEEP);
            } else if (token == JsonToken.START_ARRAY) {
                meetArray(path(context.getParent()));
            }
            ended = context.inRoot();
        }
    }

    private void meetArray(@Nullable String path) {
        if (path != null && Column.foldName(path).equals(Column.foldName(root))) {
            if (found) {
                throw new RunException("the document has root '" + root + "' twice");
            }
            found = true;
        } else if (path != null && otherArrays.size() < MAX_SUGGESTIONS) {
            otherArrays.add(path);
        }
    }

    /** The keys that lead here, unless the way is through an array. */
    private static @Nullable String path(JsonStreamContext context) {
        Deque<String> keys = new ArrayDeque<>();
        JsonStreamContext at = context;
        for (; at.inObject(); at = at.getParent()) {
            keys.addFirst(at.getCurrentName());
        }
        return at.inRoot() && !keys.isEmpty() ? String.join(".", keys) : null;
    }
}
