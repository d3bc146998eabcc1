package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What some text says of a date, a time and a zone, before it is fitted to a column's type. */
record Moment(
        @Nullable LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneId zone) {
    /** Stores the moment, unless the cell would lose part of it. */
    void store(Cell into, @Nullable ZoneId defaultZone, String text) {
        Type type = into.type().nullable();
        if (type.kind() == Kind.TIME ? time == null || date != null : date == null) {
            throw new BadRowException("expected " + type, text);
        }
        LocalDateTime local =
                LocalDateTime.of(date == null ? LocalDate.EPOCH : date, time == null ? LocalTime.MIDNIGHT : time);
        try {
            if (type.kind() == Kind.TIMESTAMP_TZ) {
                ZoneId place = zone != null ? zone : defaultZone == null ? ZoneOffset.UTC : defaultZone;
                ((TimestampCell) into).set(local.toInstant(offset(local, place)));
            } else if (zone != null && offset(local, zone).getTotalSeconds() != 0) {
                throw new BadRowException(
                        "expected " + type + ", which has no offset; declare the column timestamp_tz");
            } else if (into instanceof TimestampCell timestamp) {
                timestamp.set(local);
            } else if (into instanceof TimeCell cell) {
                cell.set(local.toLocalTime());
            } else if (local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                ((DateCell) into).set(local.toLocalDate());
            } else {
                throw new BadRowException("expected date, which has no time of day; declare the column timestamp");
            }
        } catch (BadRowException e) {
            throw new BadRowException(e.reason(), text);
        }
    }

    private static ZoneOffset offset(LocalDateTime local, ZoneId place) {
        List<ZoneOffset> offsets = place.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new BadRowException("the clocks of time_zone " + place
                    + (offsets.isEmpty() ? " skip this time" : " show this time twice")
                    + "; write its offset, or declare the column timestamp");
        }
        return offsets.get(0);
    }
}
