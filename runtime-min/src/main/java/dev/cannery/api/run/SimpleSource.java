package dev.cannery.api.run;

import org.jspecify.annotations.Nullable;

/** A source that gives all its rows from one thread. */
public abstract class SimpleSource implements Source<SourceOutputs> {
    private boolean taken;

    protected SimpleSource() {}

    /** Emits every row. */
    protected abstract void read(SourceOutputs outputs) throws Exception;

    @Override
    public final Reader<SourceOutputs> reader(SourceOutputs outputs) {
        return new Reader<>() {
            @Override
            public @Nullable SourceOutputs next() {
                boolean first = !taken;
                taken = true;
                return first ? outputs : null;
            }

            @Override
            public void read(SourceOutputs part) throws Exception {
                SimpleSource.this.read(part);
            }
        };
    }
}
