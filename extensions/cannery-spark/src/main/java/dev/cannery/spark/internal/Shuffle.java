package dev.cannery.spark.internal;

import dev.cannery.engine.internal.Parcel;
import dev.cannery.internal.spill.Entry;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** Takes the parcels for one segment from the segments that feed it. All but the sinks get each parcel's bytes. */
final class Shuffle {
    private static final long LEAST_TASK_BYTES = 64 << 10;
    private static final long MOST_TASK_BYTES = 64 << 20;
    private static final byte[] NOTHING = {};

    /** Told that keys and values are bytes, Spark shuffles them with Kryo, whichever serialiser is configured. */
    private static final ClassTag<byte[]> BYTES = ClassTag.apply(byte[].class);

    private final int target;
    private final JavaRDD<byte[]> parcels;
    private final int tasks;

    Shuffle(Collection<Stored> feeders, int target, int parallelism) {
        this.target = target;
        this.parcels = feeders.stream()
                .map(feeder -> feeder.pagesFor(target))
                .reduce(JavaRDD::union)
                .orElseThrow()
                .flatMap(Pages::parcels);
        long bytes =
                feeders.stream().mapToLong(feeder -> feeder.bytesFor(target)).sum();
        this.tasks = Math.toIntExact(
                Math.max(1 + bytes / MOST_TASK_BYTES, Math.min(parallelism, 1 + bytes / LEAST_TASK_BYTES)));
    }

    /** With no shuffle at all. */
    JavaRDD<byte[]> asTheyLie() {
        return parcels;
    }

    JavaRDD<byte[]> byKey() {
        return sorted(new ByHash(tasks));
    }

    JavaRDD<byte[]> toOneTask() {
        return sorted(new ByHash(1));
    }

    /** As pages, sorted from the first partition to the last. */
    JavaRDD<byte[]> byRange() {
        // Only keys are sampled, since the samples go to the driver and a parcel can be large.
        JavaPairRDD<byte[], byte[]> keys = parcels.mapToPair(parcel -> new Tuple2<>(new Parcel(parcel).key(), NOTHING));
        Partitioner ranges = new RangePartitioner<>(tasks, keys.rdd(), true, new KeyOrder(), BYTES);
        int sinks = target;
        return sorted(new ByRange(ranges))
                .mapPartitions(sorted -> Pages.of(sinks, () -> sorted.hasNext() ? entry(sorted.next()) : null));
    }

    private JavaRDD<byte[]> sorted(Partitioner partitioner) {
        return JavaPairRDD.fromRDD(
                        parcels.mapToPair(parcel -> new Tuple2<>(parcel, NOTHING))
                                .rdd(),
                        BYTES,
                        BYTES)
                .repartitionAndSortWithinPartitions(partitioner, new ParcelOrder())
                .map(Tuple2::_1);
    }

    private static Entry entry(byte[] parcel) {
        Entry entry = new Entry();
        entry.moveTo(parcel, 0);
        return entry;
    }

    private static final class ParcelOrder implements Comparator<byte[]>, Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public int compare(byte[] first, byte[] second) {
            return entry(first).compareKey(entry(second));
        }
    }

    private static final class KeyOrder implements Ordering<byte[]> {
        private static final long serialVersionUID = 1;

        @Override
        public int compare(byte[] first, byte[] second) {
            return Arrays.compareUnsigned(first, second);
        }
    }

    private static final class ByHash extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int tasks;

        ByHash(int tasks) {
            this.tasks = tasks;
        }

        @Override
        public int numPartitions() {
            return tasks;
        }

        @Override
        public int getPartition(Object parcel) {
            return new Parcel((byte[]) parcel).partition(tasks);
        }
    }

    private static final class ByRange extends Partitioner {
        private static final long serialVersionUID = 1;

        private final Partitioner ranges;

        ByRange(Partitioner ranges) {
            this.ranges = ranges;
        }

        @Override
        public int numPartitions() {
            return ranges.numPartitions();
        }

        @Override
        public int getPartition(Object parcel) {
            return ranges.getPartition(new Parcel((byte[]) parcel).key());
        }
    }
}
