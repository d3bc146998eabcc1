package dev.cannery.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** Gives the UTF-8 of text in another encoding. At bytes that are not of that encoding it gives one that UTF-8 lacks. */
final class Transcoder extends InputStream {
    /** Stands for a fault, so that it is found in its turn and on its line, as in a file of UTF-8. */
    private static final byte FAULT = (byte) 0xFF;

    private static final int SIZE = 16 << 10;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final ByteBuffer input = ByteBuffer.allocate(SIZE);
    private final CharBuffer text = CharBuffer.allocate(4 * SIZE);
    private final ByteBuffer output =
            ByteBuffer.allocate(3 * text.capacity() + 1).flip();
    private boolean ended;

    Transcoder(InputStream in, Charset charset) {
        this.in = in;
        this.decoder = charset.newDecoder();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int count) throws IOException {
        while (!output.hasRemaining()) {
            if (ended) {
                return -1;
            }
            refill();
        }
        int given = Math.min(count, output.remaining());
        output.get(bytes, from, given);
        return given;
    }

    private void refill() throws IOException {
        int count = in.read(input.array(), input.position(), input.remaining());
        ended = count < 0;
        input.position(input.position() + Math.max(count, 0)).flip();
        boolean faulty = decoder.decode(input, text, ended).isError();
        if (ended && !faulty) {
            decoder.flush(text);
        }
        input.compact();
        faulty |= encoder.encode(text.flip(), output.clear(), ended).isError();
        text.compact();
        if (faulty) {
            output.put(FAULT);
            ended = true;
        }
        output.flip();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
