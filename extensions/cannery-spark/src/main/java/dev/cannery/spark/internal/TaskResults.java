package dev.cannery.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunException;
import dev.cannery.engine.internal.JobFailure;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** A Spark job, each of whose tasks' small results can be had as soon as it is there. */
final class TaskResults {
    private final Map<Integer, CompletableFuture<byte[]>> byPartition = new HashMap<>();

    /** Makes a task's result of its pages. */
    interface Summing extends Function<Iterator<byte[]>, byte[]>, Serializable {}

    /** Starts a task for every partition. */
    TaskResults(JavaRDD<byte[]> pages, Summing summing) {
        this(
                pages,
                summing,
                IntStream.range(0, pages.getNumPartitions()).boxed().toList());
    }

    /** Starts a task for each of some partitions. */
    TaskResults(JavaRDD<byte[]> pages, Summing summing, List<Integer> partitions) {
        partitions.forEach(partition -> byPartition.put(partition, new CompletableFuture<>()));
        pages.context()
                .submitJob(
                        pages.rdd(),
                        new Work(summing),
                        CollectionConverters.asScala(List.<Object>copyOf(partitions))
                                .toList(),
                        (place, result) -> {
                            of(partitions.get((Integer) place)).complete(result);
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT)
                .onComplete(
                        outcome -> {
                            if (outcome.isFailure()) {
                                Throwable failure = outcome.failed().get();
                                byPartition.values().forEach(result -> result.completeExceptionally(failure));
                            }
                            return BoxedUnit.UNIT;
                        },
                        ExecutionContext.global());
    }

    /** Waits for a task's result, or throws what ended the job. */
    byte[] await(int partition) {
        try {
            return of(partition).get();
        } catch (ExecutionException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof RunException failure) {
                    throw failure;
                }
            }
            throw JobFailure.explain(e);
        } catch (InterruptedException e) {
            // Not interrupted again: the sinks have yet to be undone, and Spark stopped.
            throw new RunException("the run was interrupted", e);
        }
    }

    private CompletableFuture<byte[]> of(int partition) {
        return requireNonNull(byPartition.get(partition));
    }

    private record Work(Summing summing) implements Function1<scala.collection.Iterator<byte[]>, byte[]>, Serializable {
        @Override
        public byte[] apply(scala.collection.Iterator<byte[]> pages) {
            return summing.apply(CollectionConverters.asJava(pages));
        }
    }
}
