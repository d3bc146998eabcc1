package dev.cannery.codegen.internal.plan.tree;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Gives a recursive walk a stack that is deep enough for any tree that a parser lets through. */
public final class DeepStack {
    private static final long BYTES = 256L << 20;

    /** A build makes thousands of walks, so a thread waits a moment for the next. */
    private static final Executor THREADS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(null, task, "cannery-compiler", BYTES);
                thread.setDaemon(true);
                return thread;
            });

    private DeepStack() {}

    public static <T> T call(Supplier<T> walk) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                () -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    return walk.get();
                },
                THREADS);
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
