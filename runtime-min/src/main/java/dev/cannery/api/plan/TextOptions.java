package dev.cannery.api.plan;

import dev.cannery.api.run.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The options that say how a source spells its values. A source takes them all with {@code @Inline TextOptions text} in
 * its options, has them {@linkplain dev.cannery.api.plan.SourcePlanning#check checked}, and gives them to {@link dev.cannery.api.codec.Codecs#with}.
 */
public record TextOptions(
        @Doc("Texts that mean null, in text columns too.") Optional<List<String>> nullValues,

        @Doc("`.` or `,`: what stands before a number's fraction. The other one may then group thousands.")
        Optional<String> decimalMark,

        @Doc("The zone of timestamps that name none, such as `Europe/Berlin`. It also settles a name such as `CST`.")
        Optional<Setting> timeZone,

        @Doc("How dates are written: a `DateTimeFormatter` pattern, `epoch_seconds` or `epoch_millis`.")
        Optional<Setting> dateFormat,

        @Doc("How timestamps are written: a `DateTimeFormatter` pattern, `epoch_seconds` or `epoch_millis`.")
        Optional<Setting> timestampFormat,

        @Doc("The format of single date, time or timestamp columns, by name.")
        Optional<Map<String, String>> formats,

        @Doc(
                "The earliest year that a format's `yy` can mean, such as 1950. Without it, a year from 30 to 68 is a bad row.")
        @Range(min = 1, max = 9900)
        Optional<Integer> firstYear) {

    /** None of the options. */
    public static final TextOptions NONE = ofFormats(Map.of());

    /** Their keys, for the {@linkplain dev.cannery.api.file.Format#options() options of a format} that heeds them all. */
    public static final List<String> KEYS = List.of(
            "null_values", "decimal_mark", "time_zone", "date_format", "timestamp_format", "formats", "first_year");

    /** Only the option {@code formats}. */
    public static TextOptions ofFormats(Map<String, String> formats) {
        return new TextOptions(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                formats.isEmpty() ? Optional.empty() : Optional.of(formats),
                Optional.empty());
    }
}
