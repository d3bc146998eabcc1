package dev.cannery.spark.internal;

import dev.cannery.api.Summary;
import dev.cannery.engine.internal.Committer;
import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.JobLayout;
import dev.cannery.engine.internal.Segment;
import dev.cannery.engine.internal.SourceSurvey;
import dev.cannery.engine.internal.TaskResources;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Takes a job's segments through Spark one after another, as one process would, and feeds the sinks. */
final class Driver {
    private final JavaSparkContext spark;
    private final Job job;
    private final JobLayout layout;
    private final int sinks;
    private final Map<Segment, List<byte[]>> shares = new HashMap<>();
    private final Map<Segment, StoredSegment> stored = new LinkedHashMap<>();

    private Driver(JavaSparkContext spark, Job job) {
        this.spark = spark;
        this.job = job;
        this.layout = job.layout();
        this.sinks = layout.committer().index();
    }

    static Summary run(Job job, Map<String, String> settings) {
        long start = System.nanoTime();
        SparkConf conf = new SparkConf();
        settings.forEach(conf::set);
        try (JavaSparkContext spark = new JavaSparkContext(conf.setIfMissing("spark.app.name", job.name()))) {
            byte[] metrics = new Driver(spark, job).run();
            return job.summary(metrics, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private byte[] run() {
        List<Segment> segments = layout.segments().subList(0, sinks);
        try (Committer committer = new Committer(job, TaskResources.sharingHeap(0, 2))) {
            // The survey's snapshots end before the sinks commit, since their locks could hold that up.
            try (SourceSurvey survey = new SourceSurvey(job)) {
                for (Segment segment : segments) {
                    if (segment.kind() == Segment.Kind.READ) {
                        shares.put(segment, survey.shares(segment, spark.defaultParallelism()));
                    }
                }
                committer.open();
                if (segments.stream().anyMatch(this::mingles)) {
                    segments.forEach(this::store);
                    Blocks.deliver(shuffle(stored.values(), sinks).byRange(), committer);
                } else {
                    segments.forEach(segment -> Blocks.deliver(pagesForSinks(segment), committer));
                }
                committer.accept(survey.metrics());
            }
            committer.end();
            return committer.metrics();
        }
    }

    /** Whether a segment's rows take the places of the changes that led to them, among those of other segments. */
    private boolean mingles(Segment segment) {
        return segment.kind() == Segment.Kind.KEYED
                && layout.head(segment).inputs().stream()
                        .anyMatch(flow -> flow.table().changes());
    }

    /** What a segment sends to the sinks, in order. */
    private JavaRDD<byte[]> pagesForSinks(Segment segment) {
        if (!TaskPages.sortsForSinks(segment)) {
            return shuffle(List.of(store(segment)), sinks).byRange();
        }
        return segment.targets().size() == 1 ? tasks(segment) : store(segment).pagesFor(sinks);
    }

    private StoredSegment store(Segment segment) {
        StoredSegment pages = new StoredSegment(tasks(segment), segment.id());
        stored.put(segment, pages);
        return pages;
    }

    private JavaRDD<byte[]> tasks(Segment segment) {
        spark.setJobDescription(segment.id());
        List<StoredSegment> feeders = stored.keySet().stream()
                .filter(feeder -> feeder.targets().contains(segment.index()))
                .map(stored::get)
                .toList();
        JavaRDD<byte[]> input =
                switch (segment.kind()) {
                    case READ -> parallelize(shares.getOrDefault(segment, List.of()));
                    case KEYED -> shuffle(feeders, segment.index()).byKey();
                    case SINGLE -> shuffle(feeders, segment.index()).toOneTask();
                    case SPREAD -> shuffle(feeders, segment.index()).asTheyLie();
                    case COMMITTER -> throw new IllegalArgumentException("the sinks are on the driver");
                };
        return TaskPages.of(job, segment, input);
    }

    private JavaRDD<byte[]> parallelize(List<byte[]> shares) {
        return shares.isEmpty() ? spark.emptyRDD() : spark.parallelize(shares, shares.size());
    }

    private Shuffle shuffle(Collection<StoredSegment> feeders, int target) {
        return new Shuffle(feeders, target, spark.defaultParallelism());
    }
}
