package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.JobFailure;
import dev.cannery.engine.internal.TaskResources;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.ExceptionUtils;

/** What every task of Cannery's needs in order to run in one of Flink's. */
final class FlinkTasks {
    private FlinkTasks() {}

    /** Each slot may have a task of every segment, and each task its inbox. */
    static TaskResources resources(int number, Job job, ReadableConfig taskManager) {
        int slots = taskManager.get(TaskManagerOptions.NUM_TASK_SLOTS);
        return TaskResources.sharingHeap(number, slots * job.layout().segments().size());
    }

    /** Does some work, and keeps Flink from restarting the job after a failure that every attempt would meet. */
    static void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            throw judge(e);
        }
    }

    static RuntimeException judge(RuntimeException thrown) {
        boolean hopeless = ExceptionUtils.findThrowable(thrown, JobFailure.class)
                .filter(failure -> !failure.isWorthRetrying())
                .isPresent();
        return hopeless ? new SuppressRestartsException(thrown) : thrown;
    }

    /** A failure that ends the job. */
    static RuntimeException refusal(String message) {
        return judge(new JobFailure(message));
    }
}
