package dev.cannery.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A stored file as UTF-8: unpacked if it is gzip, and without its byte order mark. */
final class TextInput implements Closeable {
    private static final int SIGNATURE = 4;

    private final InputStream stored;
    private InputStream text;
    private Charset charset = UTF_8;
    private volatile long taken;
    private boolean compressed;
    private int markLength;

    /** Opens a file. A byte order mark outranks the encoding that was asked for, since it cannot be meant as text. */
    TextInput(StoredFile file, @Nullable Charset asked) throws IOException {
        stored = file.open();
        text = new Counting();
        try {
            byte[] signature = peek();
            if (begins(signature, 0x1F, 0x8B)) {
                compressed = true;
                text = new Gunzip(text);
                signature = peek();
            }
            decode(signature, asked);
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    private byte[] peek() throws IOException {
        byte[] signature = text.readNBytes(SIGNATURE);
        PushbackInputStream rewound = new PushbackInputStream(text, SIGNATURE);
        rewound.unread(signature);
        text = rewound;
        return signature;
    }

    private void decode(byte[] signature, @Nullable Charset asked) throws IOException {
        if (begins(signature, 0xEF, 0xBB, 0xBF)) {
            markLength = text.readNBytes(3).length;
        } else if (begins(signature, 0xFF, 0xFE, 0, 0) || begins(signature, 0, 0, 0xFE, 0xFF)) {
            charset = Charset.forName("UTF-32");
        } else if (begins(signature, 0xFF, 0xFE) || begins(signature, 0xFE, 0xFF)) {
            charset = StandardCharsets.UTF_16;
        } else if (asked != null && !asked.equals(StandardCharsets.UTF_16)) {
            charset = asked;
        } else if (signature.length == SIGNATURE && signature[0] != 0 && signature[1] == 0 && signature[3] == 0) {
            charset = StandardCharsets.UTF_16LE;
        } else if (asked != null || (signature.length == SIGNATURE && signature[0] == 0 && signature[2] == 0)) {
            charset = StandardCharsets.UTF_16BE;
        }
        if (!charset.equals(UTF_8)) {
            text = new Transcoder(text, charset);
        }
    }

    private static boolean begins(byte[] bytes, int... prefix) {
        for (int i = 0; i < prefix.length; i++) {
            if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
                return false;
            }
        }
        return true;
    }

    /** Reads this many bytes, or fewer if the file ends. */
    int read(byte[] bytes, int from, int count) throws IOException {
        int done = 0;
        while (done < count) {
            // The JDK copies through native memory of the size asked for, so a long record is read in steps.
            int step = text.read(bytes, from + done, Math.min(count - done, Chunk.USUAL_SIZE));
            if (step < 0) {
                break;
            }
            done += step;
        }
        return done;
    }

    Charset charset() {
        return charset;
    }

    /** Whether the text is the stored bytes, from the {@link #markLength()} on. */
    boolean isVerbatim() {
        return !compressed && charset.equals(UTF_8);
    }

    int markLength() {
        return markLength;
    }

    /** How many of the stored bytes have been read. */
    long taken() {
        return taken;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private final class Counting extends FilterInputStream {
        Counting() {
            super(stored);
        }

        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time reads.
        public int read(byte[] bytes, int from, int count) throws IOException {
            int step = in.read(bytes, from, count);
            taken += Math.max(step, 0);
            return step;
        }
    }
}
