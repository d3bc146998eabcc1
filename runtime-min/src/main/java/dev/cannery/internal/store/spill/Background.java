package dev.cannery.internal.store.spill;

import dev.cannery.api.run.RunException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Work on threads of its own, whose failure is thrown as it is to whoever waits for it. */
public final class Background {
    private Background() {}

    /** One of several numbered tasks. */
    public interface Task {
        void run(int number) throws Exception;
    }

    /** Runs tasks at once, the first on this thread. Of their failures, that of the lowest number is thrown. */
    public static void runAll(int count, Task task) throws Exception {
        List<Future<?>> others = new ArrayList<>();
        for (int i = 1; i < count; i++) {
            int number = i;
            others.add(start(() -> {
                task.run(number);
                return number;
            }));
        }
        Exception failure = null;
        try {
            task.run(0);
        } catch (Exception e) {
            failure = e;
        }
        for (Future<?> other : others) {
            try {
                await(other);
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** One of several numbered tasks, on one of several numbered threads. */
    public interface SharedTask {
        void run(int thread, int number) throws Exception;
    }

    /** Has some threads, this one among them, take tasks in order. Of their failures, that of the lowest task is thrown. */
    public static void share(int threads, int count, SharedTask task) throws Exception {
        AtomicInteger next = new AtomicInteger();
        @Nullable Exception[] failures = new Exception[count];
        runAll(Math.min(threads, count), thread -> {
            for (int number = next.getAndIncrement(); number < count; number = next.getAndIncrement()) {
                try {
                    task.run(thread, number);
                } catch (Exception e) {
                    failures[number] = e;
                    next.set(count);
                }
            }
        });
        for (Exception failure : failures) {
            if (failure != null) {
                throw failure;
            }
        }
    }

    static <T> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "cannery-background");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    static <T> T await(Future<T> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunException("the run was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new RunException(String.valueOf(e.getCause()), e.getCause());
        }
    }
}
