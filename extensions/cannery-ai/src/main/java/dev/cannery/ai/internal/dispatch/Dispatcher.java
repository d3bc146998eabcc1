package dev.cannery.ai.internal.dispatch;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a node's rows and its model. It asks each distinct input once, in batches and on as many threads as
 * the model allows, and keeps each answer the moment it arrives. All the tables of a node share one, and so its limits.
 */
public final class Dispatcher implements AutoCloseable {
    /** Keeps a batch of long texts below the servers' limits on a request's tokens. */
    private static final int BATCH_CHARACTERS = 100_000;

    /** Rows wait in line behind a slow answer; this many rounds of them keep the threads busy meanwhile. */
    private static final int ROUNDS_AHEAD = 8;

    private final RunContext context;
    private final Model model;
    private final AnswerLog log;
    private final ExecutorService threads;

    /** The inputs that have no answer yet, and those that turned out to have none. */
    private final Map<Digest, CompletableFuture<byte[]>> unanswered = new HashMap<>();

    private final List<Job> batch = new ArrayList<>();
    private long batchCharacters;
    private boolean sensitive;
    private @Nullable Throwable failure;

    private record Job(Digest digest, String input, CompletableFuture<byte[]> answer) {}

    private Dispatcher(RunContext context, Model model) {
        this.context = context;
        this.model = model;
        String name = Digest.of(model.identity()).abbreviation() + ".answers";
        Optional<Path> folder = context.stateFolder();
        try {
            this.log = folder.isPresent() ? AnswerLog.open(folder.get().resolve(name)) : AnswerLog.temporary();
        } catch (IOException e) {
            throw new RunException("cannot open a file for the model's answers: " + e, e);
        }
        this.threads = Executors.newFixedThreadPool(model.concurrency(), work -> {
            Thread thread = new Thread(work, "cannery-model-" + context.node());
            thread.setDaemon(true);
            return thread;
        });
    }

    /** The node's dispatcher for this model, which will be sent the values of these columns. */
    public static Dispatcher of(RunContext context, Model model, Collection<Column> sent) {
        Dispatcher dispatcher = context.shared(
                Dispatcher.class, List.of(context.node(), model.identity()), () -> new Dispatcher(context, model));
        synchronized (dispatcher) {
            dispatcher.sensitive |= sent.stream().anyMatch(Column::sensitive);
        }
        return dispatcher;
    }

    public int maxInFlight() {
        return model.concurrency() * model.batchSize() * ROUNDS_AHEAD;
    }

    /** The answer to an input, which may wait in a batch until {@link #flush()}. Inputs of equal keys share one. */
    public synchronized CompletableFuture<byte[]> ask(String input, String key) throws IOException {
        if (failure != null) {
            return CompletableFuture.failedFuture(failure);
        }
        Digest digest = Digest.of(key);
        byte[] kept = log.find(digest);
        CompletableFuture<byte[]> known =
                kept == null ? unanswered.get(digest) : CompletableFuture.completedFuture(kept);
        if (known != null) {
            context.count("answers reused", 1);
            return known;
        }
        Job job = new Job(digest, input, new CompletableFuture<>());
        unanswered.put(digest, job.answer());
        batch.add(job);
        batchCharacters += input.length();
        if (batch.size() >= model.batchSize() || batchCharacters >= BATCH_CHARACTERS) {
            flush();
        }
        return job.answer();
    }

    public synchronized void flush() {
        if (!batch.isEmpty() && failure == null) {
            List<Job> jobs = List.copyOf(batch);
            threads.execute(() -> work(jobs));
        }
        batch.clear();
        batchCharacters = 0;
    }

    private void work(List<Job> jobs) {
        try {
            answer(jobs);
        } catch (IOException e) {
            fail(new RunException("cannot keep the model's answers: " + e, e));
        } catch (InterruptedException | RuntimeException | Error e) {
            fail(e);
        }
    }

    /** A refused batch is halved until the inputs at fault stand alone. */
    private void answer(List<Job> jobs) throws IOException, InterruptedException {
        if (hasFailed()) {
            return;
        }
        try {
            List<byte[]> answers = model.answer(jobs.stream().map(Job::input).toList());
            for (int i = 0; i < jobs.size(); i++) {
                keep(jobs.get(i), answers.get(i));
            }
        } catch (BadRowException e) {
            if (jobs.size() == 1) {
                jobs.get(0).answer().completeExceptionally(e);
            } else {
                answer(jobs.subList(0, jobs.size() / 2));
                answer(jobs.subList(jobs.size() / 2, jobs.size()));
            }
        }
    }

    private synchronized void keep(Job job, byte[] answer) throws IOException {
        log.add(job.digest(), answer);
        unanswered.remove(job.digest());
        job.answer().complete(answer);
    }

    private synchronized boolean hasFailed() {
        return failure != null;
    }

    /** Fails every row that waits, so that the run stops now rather than when its turn comes. */
    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            Throwable shown = cause instanceof ModelException e ? e.toRunException(sensitive) : cause;
            failure = shown;
            model.stop();
            unanswered.values().forEach(answer -> answer.completeExceptionally(shown));
        }
    }

    /** After a failure, requests that were sent are paid for; so if their answers can be kept, it waits for them. */
    @Override
    public void close() throws IOException, InterruptedException {
        fail(new RunException("the run has ended"));
        try (log) {
            threads.shutdown();
            if (!log.isDurable()) {
                threads.shutdownNow();
            }
            threads.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        }
    }
}
