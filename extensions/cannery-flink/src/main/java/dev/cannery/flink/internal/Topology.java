package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.JobLayout;
import dev.cannery.engine.internal.Segment;
import dev.cannery.engine.internal.SourceSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Gives Flink an operator for each segment. Its uid is the segment's id, which a rebuilt jar has too. */
final class Topology {
    private static final ShipmentType SHIPMENTS = new ShipmentType();

    private final StreamExecutionEnvironment environment;
    private final Job job;
    private final JobLayout layout;
    private final SourceSurvey survey;
    private final int parallelism;
    private final List<DataStream<Shipment>> outputs = new ArrayList<>();
    private final List<Integer> shareCounts = new ArrayList<>();

    Topology(StreamExecutionEnvironment environment, Job job, SourceSurvey survey) {
        this.environment = environment;
        this.job = job;
        this.layout = job.layout();
        this.survey = survey;
        this.parallelism = Math.max(1, environment.getParallelism());
    }

    void build() {
        for (Segment segment : layout.segments()) {
            SingleOutputStreamOperator<Shipment> operator =
                    switch (segment.kind()) {
                        case READ -> source(segment);
                        case KEYED, SPREAD -> receiver(segment).setParallelism(parallelism);
                        case SINGLE, COMMITTER -> receiver(segment).setParallelism(1);
                    };
            outputs.add(operator.uid(segment.id()));
        }
    }

    private SingleOutputStreamOperator<Shipment> source(Segment segment) {
        List<FlinkSplit> shares = new ArrayList<>();
        if (segment.bounded()) {
            // A stream may be restored, and a detached job goes on, when the client is long gone.
            boolean staysOpen = layout.committer().bounded()
                    && environment.getConfiguration().get(DeploymentOptions.ATTACHED);
            survey.shares(segment, parallelism, staysOpen)
                    .forEach(bytes -> shares.add(new FlinkSplit(shares.size(), bytes)));
        } else {
            shares.add(FlinkSplit.atPosition(0, null));
        }
        shareCounts.add(segment.bounded() ? shares.size() : 0);
        SegmentSource source = new SegmentSource(
                job, segment, shares, environment.getConfiguration().get(Settings.BATCH_SIZE));
        return environment
                .fromSource(source, WatermarkStrategy.noWatermarks(), segment.id(), SHIPMENTS)
                .setParallelism(Math.max(1, Math.min(parallelism, shares.size())));
    }

    private SingleOutputStreamOperator<Shipment> receiver(Segment segment) {
        return layout.committer().bounded() ? inBatch(segment) : inStream(segment);
    }

    private SingleOutputStreamOperator<Shipment> inBatch(Segment segment) {
        SegmentOperator operator = segment.kind() == Segment.Kind.COMMITTER
                ? new BatchCommitter(job, segment, shareCounts, survey.metrics())
                : new BatchTransform(job, segment);
        return input(segment, true)
                .orElseThrow()
                .partitionCustom((key, tasks) -> Math.floorMod(key, tasks), shipment -> shipment.packet()
                        .partition(Integer.MAX_VALUE))
                .transform(segment.id(), SHIPMENTS, operator);
    }

    /** The bounded feeders have an input of their own, so that the operator hears when they have all ended. */
    private SingleOutputStreamOperator<Shipment> inStream(Segment segment) {
        StreamOperator operator = segment.kind() == Segment.Kind.COMMITTER
                ? new StreamCommitter(job, segment, shareCounts, survey.metrics())
                : segment.bounded() ? new BoundedTransform(job, segment) : new StreamTransform(job, segment);
        List<DataStream<Shipment>> inputs = Stream.of(true, false)
                .flatMap(bounded -> input(segment, bounded).stream())
                .<DataStream<Shipment>>map(input -> input.keyBy(
                        shipment -> FlinkStateBackend.text(shipment.packet().key()), Types.STRING))
                .toList();
        return inputs.size() == 1
                ? inputs.get(0).transform(segment.id(), SHIPMENTS, operator)
                : inputs.get(0).connect(inputs.get(1)).transform(segment.id(), SHIPMENTS, operator);
    }

    /** All that a segment gets from its bounded feeders, or from the others. */
    @SuppressWarnings("unchecked") // The array of union's arguments.
    private Optional<DataStream<Shipment>> input(Segment segment, boolean bounded) {
        return layout.feeders(segment).stream()
                .filter(feeder -> feeder.bounded() == bounded)
                .map(feeder -> route(feeder, segment))
                .reduce((one, other) -> one.union(other));
    }

    private DataStream<Shipment> route(Segment from, Segment to) {
        DataStream<Shipment> all = outputs.get(from.index());
        if (from.targets().size() == 1) {
            return all;
        }
        int target = to.index();
        return all.filter(shipment -> shipment.packet().target() == target)
                .name("to " + to.id())
                .uid(from.id() + " to " + to.id())
                .setParallelism(all.getParallelism());
    }
}
