package dev.cannery.internal.run;

import dev.cannery.api.run.Source;
import org.jspecify.annotations.Nullable;

/**
 * How one {@link SplitReader} takes turns with the other threads of its run. For each split it calls these methods in
 * order. The defaults suit a reader that is alone.
 */
public interface Turns {
    /** Takes the next split from the source, or gives null if the reader is to stop. */
    default <P> @Nullable P take(Source.Reader<P> reader) throws Exception {
        return reader.next();
    }

    /** Waits until the split's rows may take effect. A large split asks more than once. */
    default void await() {}

    /** Called once all the split's rows have taken effect. {@link SplitReader} does not call it after a failure. */
    default void pass() {}
}
