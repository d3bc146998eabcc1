package dev.cannery.internal.graph;

import dev.cannery.api.run.RunContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** State that is saved together with the sources' positions, in whatever store the engine has. One thread uses it. */
public interface StateBackend {
    /** A single-copy transform that has no state between source changes but what is in its state backend. */
    interface Keeper {}

    /** Takes entries. It must not change the shelf that they are on. */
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

    /** Makes these the backend of a task's transform, before that is constructed. They stay the engine's to close. */
    default void lendTo(RunContext context) {
        context.shared(Loan.class, "", () -> new Loan(Optional.of(this)));
    }

    /** The backend that an engine has lent, if any. */
    static Optional<StateBackend> ofEngine(RunContext context) {
        return context.shared(Loan.class, "", () -> new Loan(Optional.empty())).backend();
    }

    /** How an engine's backend are shared. */
    record Loan(Optional<StateBackend> backend) implements AutoCloseable {
        @Override
        public void close() {}
    }
}
