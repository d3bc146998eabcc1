package dev.cannery.codegen.internal.tree;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Gives a recursive walk a stack that is deep enough for any tree that a parser lets through. */
public final class DeepStack {
    private static final long BYTES = 256L << 20;

    private DeepStack() {}

    public static <T> T call(Supplier<T> walk) {
        CompletableFuture<T> result =
                CompletableFuture.supplyAsync(walk, task -> new Thread(null, task, "cannery-compiler", BYTES).start());
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
