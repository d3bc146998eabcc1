package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import java.text.DateFormatSymbols;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The offsets that names such as {@code EST} stand for. Java's own parser takes any one region that uses the name, and
 * then forgets whether the name was that of its standard or its summer time.
 */
final class ZoneNames {
    /** In the order of {@link DateFormatSymbols#getZoneStrings}, which gives a long and a short name for each. */
    private enum Season {
        STANDARD,
        SUMMER,
        /** The name is for the clocks of a region all year round, as {@code ET} is. */
        ANY
    }

    /** One region's use of a name. Uses with the same long name mean the same. */
    private record Use(ZoneId region, Season season, String longName) {
        List<ZoneOffset> offsets(LocalDateTime local) {
            ZoneRules rules = region.getRules();
            return switch (season) {
                case STANDARD -> List.of(rules.getStandardOffset(local.toInstant(rules.getOffset(local))));
                case SUMMER -> summerOffset(rules, local);
                case ANY -> rules.getValidOffsets(local);
            };
        }
    }

    private static final Map<String, List<Use>> USES = uses();
    private static final Map<Long, String> NUMBERED = new HashMap<>();

    static {
        USES.keySet().forEach(name -> NUMBERED.put((long) NUMBERED.size(), name));
    }

    private ZoneNames() {}

    private static Map<String, List<Use>> uses() {
        Map<String, List<Use>> uses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> regions = ZoneId.getAvailableZoneIds();
        for (String[] row : DateFormatSymbols.getInstance(Locale.ENGLISH).getZoneStrings()) {
            Set<String> seen = new HashSet<>();
            for (int i = 1; i < row.length && regions.contains(row[0]); i++) {
                int season = (i - 1) / 2;
                // GMT and UTC may go on with an offset, and are left to the parser of ids.
                if (seen.add(row[i]) && !row[i].startsWith("GMT") && !row[i].startsWith("UTC")) {
                    uses.computeIfAbsent(row[i], name -> new ArrayList<>())
                            .add(new Use(ZoneId.of(row[0]), Season.values()[season], row[1 + 2 * season]));
                }
            }
        }
        return uses;
    }

    /** The offset of a region's summer time in that year, if it had one. */
    private static List<ZoneOffset> summerOffset(ZoneRules rules, LocalDateTime local) {
        for (LocalDateTime time : List.of(local, local.withMonth(1), local.withMonth(7))) {
            Instant instant = time.toInstant(ZoneOffset.UTC);
            if (rules.isDaylightSavings(instant)) {
                return List.of(rules.getOffset(instant));
            }
        }
        return List.of();
    }

    /** Has a parser take a name, or else an id such as {@code Europe/Paris} or {@code GMT+01:00}. */
    static void appendTo(DateTimeFormatterBuilder parser) {
        parser.optionalStart().appendText(ZoneNameField.INSTANCE, NUMBERED).optionalEnd();
        parser.optionalStart().appendZoneOrOffsetId().optionalEnd();
    }

    /** The offset of the name that was parsed, at a time on its clocks. If {@code home} uses the name, that counts. */
    static ZoneOffset offset(TemporalAccessor parsed, LocalDateTime local, @Nullable ZoneId home) {
        Map<String, List<ZoneOffset>> meanings = new HashMap<>();
        for (Use use : USES.getOrDefault(NUMBERED.get(parsed.getLong(ZoneNameField.INSTANCE)), List.of())) {
            List<ZoneOffset> offsets = use.offsets(local);
            if (use.region().equals(home) && offsets.size() == 1) {
                return offsets.get(0);
            }
            meanings.computeIfAbsent(use.longName(), name -> new ArrayList<>()).addAll(offsets);
        }
        Set<ZoneOffset> candidates = new HashSet<>();
        meanings.values().forEach(offsets -> candidates.addAll(commonest(offsets)));
        if (candidates.size() != 1) {
            throw new BadRowException(
                    candidates.isEmpty()
                            ? "no clock showed this time under this zone's name"
                            : "the zone's name has several meanings; a source's time_zone settles it,"
                                    + " if it is a region that uses the name");
        }
        return candidates.iterator().next();
    }

    /** A region has today's names only, so the few that have changed their zone since the time are outvoted. */
    private static List<ZoneOffset> commonest(List<ZoneOffset> offsets) {
        Map<ZoneOffset, Integer> votes = new HashMap<>();
        offsets.forEach(offset -> votes.merge(offset, 1, Integer::sum));
        int most = votes.isEmpty() ? 0 : Collections.max(votes.values());
        votes.values().removeIf(count -> count < most);
        return List.copyOf(votes.keySet());
    }
}
