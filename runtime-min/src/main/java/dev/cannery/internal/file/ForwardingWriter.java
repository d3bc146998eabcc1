package dev.cannery.internal.file;

import dev.cannery.api.run.Sink;

/** A writer that passes all on to another, for those that look at the rows on their way. */
public abstract class ForwardingWriter implements Sink.Writer {
    private final Sink.Writer writer;

    protected ForwardingWriter(Sink.Writer writer) {
        this.writer = writer;
    }

    @Override
    public void write() throws Exception {
        writer.write();
    }

    @Override
    public void endOfChange() throws Exception {
        writer.endOfChange();
    }

    @Override
    public int buffered() {
        return writer.buffered();
    }

    @Override
    public void flush() throws Exception {
        writer.flush();
    }
}
