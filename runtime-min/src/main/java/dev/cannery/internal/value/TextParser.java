package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.codec.ValueParser;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8 text into a cell of any type. The ordinary form of a value takes a quick path that allocates nothing;
 * every other spelling, and every fault, is left to one general path. Made by {@link TextRules}, for one thread.
 * It reads a nested type only {@linkplain #withNested with a parser of JSON}.
 */
public final class TextParser implements ValueParser {
    private final TextRules rules;
    private final DecimalMark mark;
    private final byte[][] nullValues;
    private final @Nullable String dateFormat;
    private final @Nullable String timeFormat;
    private final @Nullable String timestampFormat;
    private final Zone zone;
    private final @Nullable ValueParser nested;
    private @Nullable TimePattern pattern;
    private @Nullable StepReader steps;

    TextParser(TextRules rules, @Nullable String format, @Nullable ValueParser nested) {
        this.nested = nested;
        this.rules = rules;
        mark = rules.decimalMark();
        nullValues = new byte[rules.nullValues().size()][];
        for (int i = 0; i < nullValues.length; i++) {
            nullValues[i] = rules.nullValues().get(i).getBytes(UTF_8);
        }
        dateFormat = format != null ? format : rules.dateFormat();
        timeFormat = format;
        timestampFormat = format != null ? format : rules.timestampFormat();
        zone = rules.zone();
    }

    /**
     * Reads an unquoted CSV cell: if it is empty or one of {@code null_values}, it is null. A text cell borrows the
     * bytes.
     */
    @Override
    public void parse(byte[] bytes, int from, int to, Cell into) {
        if (from == to || isNullValue(bytes, from, to)) {
            into.setNull();
        } else if (into instanceof TextCell text) {
            text.view(bytes, from, to - from);
        } else if (!quick(bytes, from, to, into)) {
            general(bytes, from, to, into, false);
        }
    }

    /** Reads what stood in quotes, which in a column of text or bytes is never null. A text cell borrows the bytes. */
    @Override
    public void parseQuoted(byte[] bytes, int from, int to, Cell into) {
        if (into instanceof TextCell text) {
            text.view(bytes, from, to - from);
        } else if (from == to || isNullValue(bytes, from, to) || !quick(bytes, from, to, into)) {
            general(bytes, from, to, into, true);
        }
    }

    /** Reads a JSON number, whose decimal mark is a point whatever the rules say. */
    public void parseNumber(byte[] bytes, int from, int to, Cell into) {
        Kind kind = into.type().kind();
        if (!kind.isNumber() || isNullValue(bytes, from, to)) {
            parse(bytes, from, to, into);
        } else if (!QuickNumbers.parse(bytes, from, to, '.', into)) {
            NumberSpellings.parse(new String(bytes, from, to - from, UTF_8), DecimalMark.POINT, into);
        }
    }

    public boolean hasNullValues() {
        return nullValues.length > 0;
    }

    /** A bit for the length of each of {@code null_values}, modulo 64. */
    public long nullValueLengths() {
        long bits = 0;
        for (byte[] value : nullValues) {
            bits |= 1L << value.length;
        }
        return bits;
    }

    /** A parser for what is never null, such as a map's keys. */
    public TextParser withoutNullValues() {
        return new TextParser(rules.withoutNullValues(), timeFormat, nested);
    }

    /** A parser that hands the text of nested values to this one. */
    public TextParser withNested(ValueParser json) {
        return new TextParser(rules, timeFormat, json);
    }

    /** Whether the text is one of {@code null_values}. */
    public boolean isNullValue(byte[] bytes, int from, int to) {
        for (byte[] value : nullValues) {
            if (Arrays.equals(value, 0, value.length, bytes, from, to)) {
                return true;
            }
        }
        return false;
    }

    private boolean quick(byte[] bytes, int from, int to, Cell into) {
        if (into instanceof IntegerCell integer) {
            return QuickNumbers.parseInteger(bytes, from, to, integer);
        } else if (into instanceof DecimalCell || into instanceof DoubleCell) {
            boolean mayBeGrouped = mark == DecimalMark.LIKELY_COMMA && to - from > 4 && bytes[to - 4] == ',';
            char point = mark == DecimalMark.COMMA || mark == DecimalMark.LIKELY_COMMA ? ',' : '.';
            return !mayBeGrouped && QuickNumbers.parse(bytes, from, to, point, into);
        } else if (into instanceof DateCell date) {
            return dateFormat == null
                    ? QuickTimes.parseDate(bytes, from, to, date)
                    : quick(dateFormat, bytes, from, to, into);
        } else if (into instanceof TimestampCell timestamp) {
            return timestampFormat == null
                    ? QuickTimes.parseTimestamp(bytes, from, to, zone, timestamp)
                    : quick(timestampFormat, bytes, from, to, into);
        } else if (into instanceof BooleanCell flag) {
            return Booleans.parse(bytes, from, to, flag);
        }
        return into instanceof TimeCell time
                && (timeFormat == null
                        ? QuickTimes.parseTime(bytes, from, to, time)
                        : quick(timeFormat, bytes, from, to, into));
    }

    /** The general path trims the text, so a pattern with a space at either end is left to it. */
    private boolean quick(String format, byte[] bytes, int from, int to, Cell into) {
        if (steps == null) {
            steps = new StepReader();
        }
        return !isSpace(bytes[from])
                && !isSpace(bytes[to - 1])
                && pattern(format).parseQuickly(bytes, from, to, zone, into, steps);
    }

    private TimePattern pattern(String format) {
        if (pattern == null || !pattern.source().equals(format)) {
            pattern = TimePattern.of(format, rules.firstYear());
        }
        return pattern;
    }

    private void general(byte[] bytes, int from, int to, Cell into, boolean quoted) {
        while (from < to && isSpace(bytes[from])) {
            from++;
        }
        while (from < to && isSpace(bytes[to - 1])) {
            to--;
        }
        String text = new String(bytes, from, to - from, UTF_8);
        // "NULL" is also Base64, in which case matters, and "" the Base64 of no bytes.
        boolean base64 = (quoted || !(text.isEmpty() || text.equals("NULL")))
                && into instanceof BytesCell
                && text.length() % 4 == 0;
        if (isNullValue(bytes, from, to) || (!base64 && isNullWord(text))) {
            into.setNull();
            return;
        }
        switch (into.type().kind()) {
            case BOOLEAN -> {
                if (!Booleans.parse(bytes, from, to, (BooleanCell) into)) {
                    throw new BadRowException("expected boolean, such as true, false, yes, no, 1 or 0", text);
                }
            }
            case INTEGER, FLOAT, DOUBLE, DECIMAL -> NumberSpellings.parse(text, mark, into);
            case STRING -> ((TextCell) into).set(text);
            case BYTES -> ((BytesCell) into).set(decodeBase64(text));
            case DATE -> parseTemporal(text, dateFormat, into);
            case TIME -> parseTemporal(text, timeFormat, into);
            case TIMESTAMP, TIMESTAMP_TZ -> parseTemporal(text, timestampFormat, into);
            case ARRAY, MAP, STRUCT, JSON -> requireNonNull(nested).parse(bytes, from, to, into);
        }
    }

    private void parseTemporal(String text, @Nullable String format, Cell into) {
        Moment moment;
        if (format == null) {
            moment = TimeSpellings.parse(text, into.type());
        } else {
            moment = pattern(format).parse(text, into.type(), rules.timeZone());
        }
        moment.store(into, rules.timeZone(), text);
    }

    private static byte[] decodeBase64(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw new BadRowException("expected bytes, in Base64", text);
        }
    }

    /** Whether trimmed text means null outside a text column. */
    public static boolean isNullWord(String text) {
        return text.isEmpty()
                || text.equals("\\N")
                || text.equalsIgnoreCase("NULL")
                || text.equalsIgnoreCase("NA")
                || text.equalsIgnoreCase("N/A");
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\t' || b == '\r' || b == '\n';
    }
}
