package dev.cannery.cdc.internal;

import dev.cannery.api.run.RunException;
import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.spi.OffsetCommitPolicy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One life of Debezium's engine, turned around so that its events can be pulled. */
final class Engine implements AutoCloseable {
    private static final long WAIT_MILLIS = 200;

    private final BlockingQueue<List<ChangeEvent<SourceRecord, SourceRecord>>> batches = new ArrayBlockingQueue<>(2);
    private final AtomicReference<@Nullable ChangeEvent<SourceRecord, SourceRecord>> acknowledged =
            new AtomicReference<>();
    private final DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine;
    private volatile @Nullable RunException failure;
    private volatile boolean closing;

    Engine(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        engine = DebeziumEngine.create(Connect.class)
                .using(properties)
                .using(Engine.class.getClassLoader())
                .using(OffsetCommitPolicy.always())
                .using((DebeziumEngine.CompletionCallback)
                        (success, message, error) -> failure = explain(message, error))
                .notifying(this::offer)
                .build();
        Thread thread = new Thread(engine, "cannery-debezium");
        thread.setDaemon(true);
        thread.start();
    }

    private static RunException explain(String message, @Nullable Throwable error) {
        String cause = message;
        for (Throwable inner = error; inner != null; inner = inner.getCause()) {
            cause = Objects.requireNonNullElse(inner.getMessage(), cause);
        }
        return new RunException("the capture of changes has stopped: " + cause, error);
    }

    private void offer(
            List<ChangeEvent<SourceRecord, SourceRecord>> events,
            DebeziumEngine.RecordCommitter<ChangeEvent<SourceRecord, SourceRecord>> committer)
            throws InterruptedException {
        ChangeEvent<SourceRecord, SourceRecord> done = acknowledged.getAndSet(null);
        if (done != null) {
            committer.markProcessed(done);
            committer.markBatchFinished();
        }
        boolean taken = events.isEmpty();
        while (!taken && !closing) {
            taken = batches.offer(events, WAIT_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** The next events; none if there were none for a moment. */
    List<ChangeEvent<SourceRecord, SourceRecord>> take() throws InterruptedException {
        List<ChangeEvent<SourceRecord, SourceRecord>> events = batches.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        RunException stopped = failure;
        if (events == null && stopped != null) {
            throw stopped;
        }
        return events == null ? List.of() : events;
    }

    /** Lets the server discard its log up to an event. */
    void acknowledge(ChangeEvent<SourceRecord, SourceRecord> event) {
        acknowledged.set(event);
    }

    @Override
    public void close() throws IOException {
        closing = true;
        try {
            engine.close();
        } catch (IllegalStateException e) {
            // It has stopped by itself, or is still starting and ends with the process.
        }
    }
}
