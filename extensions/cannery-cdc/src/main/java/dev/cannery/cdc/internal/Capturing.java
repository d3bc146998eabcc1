package dev.cannery.cdc.internal;

import dev.cannery.api.run.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What the build settled about a {@code cdc} source.
 *
 * @param patterns those entries of {@code tables} that are a {@code /regex/}
 * @param snapshot whether a first run reads the rows that are there before the log
 */
public record Capturing(
        List<Capture> captures,
        List<String> patterns,
        boolean snapshot,
        Duration reconnect,
        Map<String, Setting> properties) {}
