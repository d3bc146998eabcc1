package dev.cannery.parquet.internal;

import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.TimeUnit;

/** What a stored time or timestamp counts. */
public enum Resolution {
    MILLIS(1_000_000),
    MICROS(1_000),
    NANOS(1);

    public final int nanos;
    public final int perSecond;

    Resolution(int nanos) {
        this.nanos = nanos;
        this.perSecond = 1_000_000_000 / nanos;
    }

    public TimeUnit unit() {
        return switch (this) {
            case MILLIS -> TimeUnit.MILLIS(new MilliSeconds());
            case MICROS -> TimeUnit.MICROS(new MicroSeconds());
            case NANOS -> TimeUnit.NANOS(new NanoSeconds());
        };
    }
}
