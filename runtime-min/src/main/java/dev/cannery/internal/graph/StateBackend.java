package dev.cannery.internal.graph;

import dev.cannery.api.run.RunContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A key-value store that is saved together with the sources' positions: Flink's keyed state, or the file under {@code
 * --state}. One thread uses it.
 */
public interface StateBackend {
    /** A single-copy transform that has no state between source changes but what is in its state backend. */
    interface Keeper {}

    /** Takes entries. It must not change the values or the group that it is visiting. */
    interface Visitor {
        void visit(byte[] key, byte[] value);
    }

    /** A value for each key. */
    interface Values {
        byte @Nullable [] get(byte[] key);

        void put(byte[] key, byte[] value);

        /** Gives the value that the key had. */
        byte @Nullable [] remove(byte[] key);

        /** Visits all entries, in the order of their keys' unsigned bytes. */
        void forEach(Visitor visitor);
    }

    /** A value for each key of each group. No group is the start of another. */
    interface Groups {
        byte @Nullable [] get(byte[] group, byte[] key);

        void put(byte[] group, byte[] key, byte[] value);

        void remove(byte[] group, byte[] key);

        boolean isEmpty(byte[] group);

        /** Visits a group's entries, in the order of their keys' unsigned bytes. */
        void forEach(byte[] group, Visitor visitor);
    }

    /** Says what a node keeps here. A saved state must have been written for the very same. */
    void declare(String node, String layout);

    Values values(String name);

    Groups groups(String name);

    /** Makes this the backend of a task's transform, before that is constructed. It stays the engine's to close. */
    default void lendTo(RunContext context) {
        context.shared(Loan.class, "", () -> new Loan(Optional.of(this)));
    }

    /** The backend that an engine has lent, if any. */
    static Optional<StateBackend> ofEngine(RunContext context) {
        return context.shared(Loan.class, "", () -> new Loan(Optional.empty())).backend();
    }

    /** Carries an engine's backend as a shared object of the run, without letting the run close it. */
    record Loan(Optional<StateBackend> backend) implements AutoCloseable {
        @Override
        public void close() {}
    }
}
