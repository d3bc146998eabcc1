package dev.cannery.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Waiting for a store, in the terms of I/O. */
public final class Transfers {
    private Transfers() {}

    /** Waits for a transfer, and throws what it threw. */
    public static <T> T await(Future<T> transfer) throws IOException {
        try {
            return transfer.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the run was stopped");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof IOException fault ? fault : new IOException(e.getCause());
        }
    }

    /** Tidies up even on a thread that was told to stop, for which a store's client would do nothing. */
    public static void despiteInterrupt(Closeable tidying) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            tidying.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
