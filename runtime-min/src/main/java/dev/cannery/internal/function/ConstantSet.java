package dev.cannery.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.TextCell;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The constants of a membership test, in which an integer or a text is found without allocation. */
public final class ConstantSet {
    private final Set<Object> identities = new HashSet<>();

    /** Tables with open addressing, at most half full. */
    private final @Nullable Long[] integers;

    private final byte[] @Nullable [] texts;
    private final int shift;

    /** Takes scalars, none of them null. */
    public ConstantSet(List<?> constants) {
        int capacity = Integer.highestOneBit(constants.size() + 1) * 4;
        shift = Long.SIZE - Integer.numberOfTrailingZeros(capacity);
        integers = new Long[capacity];
        texts = new byte[capacity][];
        for (Object constant : constants) {
            identities.add(Containers.identity(constant));
            if (constant instanceof String text) {
                byte[] bytes = text.getBytes(UTF_8);
                texts[slot(bytes, 0, bytes.length)] = bytes;
            } else if (constant instanceof Number number && Comparisons.equal(number, number.longValue())) {
                integers[slot(number.longValue())] = number.longValue();
            }
        }
    }

    public boolean hasInteger(long value) {
        return integers[slot(value)] != null;
    }

    public boolean hasText(TextCell text) {
        return texts[slot(text.array(), text.offset(), text.offset() + text.length())] != null;
    }

    public boolean has(Object value) {
        return identities.contains(Containers.identity(value));
    }

    private int slot(long value) {
        for (int slot = spread(value); ; slot = (slot + 1) & (integers.length - 1)) {
            Long held = integers[slot];
            if (held == null || held == value) {
                return slot;
            }
        }
    }

    private int slot(byte[] bytes, int from, int to) {
        long hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 31 + bytes[i];
        }
        for (int slot = spread(hash); ; slot = (slot + 1) & (texts.length - 1)) {
            byte[] held = texts[slot];
            if (held == null || Arrays.equals(held, 0, held.length, bytes, from, to)) {
                return slot;
            }
        }
    }

    private int spread(long hash) {
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> shift);
    }
}
