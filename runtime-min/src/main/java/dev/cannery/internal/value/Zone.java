package dev.cannery.internal.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A time zone as a table of the periods in which its offset stays the same, up to the year 2100. Immutable. */
public final class Zone {
    /** What {@link #instant} gives for a time that the clocks skip, and for one that they show twice. */
    public static final long SKIPPED = Long.MIN_VALUE, REPEATED = Long.MIN_VALUE + 1;

    public static final Zone UTC = new Zone();

    private static final long YEAR_1900 = -2_208_988_800L;
    private static final long YEAR_2100 = 4_102_444_800L;
    /** The index has an entry for every 97 days, in which few zones change more than once. */
    private static final int SECONDS_PER_ENTRY = 1 << 23;

    private final @Nullable ZoneId id;
    /** The second at which each period ends. */
    private final long[] ends;

    private final int[] offsets;
    /** The period in which each entry starts. The first entry takes in all earlier times. */
    private final int[] index;

    /** UTC, which every run has, without loading java.time. */
    private Zone() {
        id = null;
        ends = new long[] {Long.MAX_VALUE};
        offsets = new int[1];
        index = new int[1];
    }

    public Zone(ZoneId id) {
        this.id = id;
        ZoneRules rules = id.getRules();
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        ZoneOffsetTransition change = rules.nextTransition(Instant.MIN);
        for (;
                change != null && change.toEpochSecond() < YEAR_2100;
                change = rules.nextTransition(change.getInstant())) {
            changes.add(change);
        }
        ends = new long[changes.size() + 1];
        offsets = new int[ends.length];
        offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds();
        for (int i = 0; i < changes.size(); i++) {
            ends[i] = changes.get(i).toEpochSecond();
            offsets[i + 1] = changes.get(i).getOffsetAfter().getTotalSeconds();
        }
        ends[changes.size()] = change == null ? Long.MAX_VALUE : change.toEpochSecond();
        index = new int[changes.isEmpty() ? 1 : (int) ((YEAR_2100 - YEAR_1900) / SECONDS_PER_ENTRY)];
        for (int i = 1; i < index.length; i++) {
            index[i] = period(YEAR_1900 + (long) i * SECONDS_PER_ENTRY, index[i - 1]);
        }
    }

    public ZoneId id() {
        return id == null ? ZoneOffset.UTC : id;
    }

    /** The seconds by which its clocks are ahead of UTC at an instant. */
    public int offset(long epochSecond) {
        return isInTable(epochSecond)
                ? offsets[period(epochSecond)]
                : id().getRules().getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    /** The second since 1970 at which its clocks show a time, which is counted as if it were in UTC. */
    public long instant(long local) {
        if (!isInTable(local + Days.SECONDS)) {
            List<ZoneOffset> valid =
                    id().getRules().getValidOffsets(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC));
            return valid.size() == 1 ? local - valid.get(0).getTotalSeconds() : valid.isEmpty() ? SKIPPED : REPEATED;
        }
        long found = SKIPPED;
        for (int period = period(local - Days.SECONDS), last = period(local + Days.SECONDS, period);
                period <= last;
                period++) {
            long instant = local - offsets[period];
            if (instant < ends[period] && (period == 0 || instant >= ends[period - 1])) {
                found = found == SKIPPED ? instant : REPEATED;
            }
        }
        return found;
    }

    private boolean isInTable(long epochSecond) {
        return epochSecond < ends[ends.length - 1];
    }

    private int period(long epochSecond) {
        long entry = (epochSecond - YEAR_1900) / SECONDS_PER_ENTRY;
        return period(epochSecond, index[(int) Math.max(0, Math.min(entry, index.length - 1))]);
    }

    private int period(long epochSecond, int earliest) {
        int period = earliest;
        while (epochSecond >= ends[period]) {
            period++;
        }
        return period;
    }
}
