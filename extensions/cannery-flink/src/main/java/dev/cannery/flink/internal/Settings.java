package dev.cannery.flink.internal;

import dev.cannery.engine.internal.JobLayout;
import dev.cannery.engine.internal.Sequencer;
import java.time.Duration;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.BatchExecutionOptions;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The settings of Flink on which a job's promises rest, and those for which it has a better default. */
final class Settings {
    /** How much an unbounded source may send between two checkpoints. */
    static final ConfigOption<MemorySize> BATCH_SIZE =
            ConfigOptions.key("cannery.batch-size").memoryType().defaultValue(MemorySize.ofMebiBytes(32));

    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);

    private Settings() {}

    static void apply(StreamExecutionEnvironment environment, JobLayout layout) {
        Configuration settings = new Configuration().set(PipelineOptions.GENERIC_TYPES, false);
        if (layout.committer().bounded()) {
            batch(environment.getConfiguration(), layout, settings);
        } else {
            stream(environment.getConfiguration(), settings);
        }
        environment.configure(settings);
    }

    private static void batch(ReadableConfig given, JobLayout layout, Configuration settings) {
        settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH)
                .set(BatchExecutionOptions.SPECULATIVE_ENABLED, false);
        if (Sequencer.suits(layout)
                && given.getOptional(ExecutionOptions.BATCH_SHUFFLE_MODE).isEmpty()) {
            // Nothing needs all its rows before it starts, so none need go to disk. Only this scheduler allows that.
            settings.set(ExecutionOptions.BATCH_SHUFFLE_MODE, BatchShuffleMode.ALL_EXCHANGES_PIPELINED)
                    .set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default);
        }
    }

    /** A barrier ends a batch, so there must be barriers, and no row may overtake one or be overtaken. */
    private static void stream(ReadableConfig given, Configuration settings) {
        Duration interval = given.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
                .filter(duration -> duration.toMillis() > 0)
                .orElse(CHECKPOINT_INTERVAL);
        settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING)
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval)
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false)
                .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true);
    }
}
