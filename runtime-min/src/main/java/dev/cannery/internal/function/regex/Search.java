package dev.cannery.internal.function.regex;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.TextCell;
import dev.cannery.internal.value.Unicode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds one match after another in a text, for one thread. Places are indexes into the text's array. */
public final class Search {
    /** The means of running one program. */
    private static final class Machines {
        final Program program;
        final int[] bounds;
        final Backtracker backtracker;
        private @Nullable PikeVm pikeVm;

        Machines(Program program) {
            this.program = program;
            bounds = new int[2 * (program.groups.size() + 1)];
            backtracker = new Backtracker(program, bounds);
        }

        PikeVm pikeVm() {
            if (pikeVm == null) {
                pikeVm = new PikeVm(program, bounds);
            }
            return pikeVm;
        }
    }

    private @Nullable Machines machines;
    private int[] bounds = {};
    private byte[] text = {};
    private int from;
    private int to;
    /** Where the next match may start. */
    private int next;

    public Search begin(Regex regex, TextCell cell) {
        return begin(regex, cell.array(), cell.offset(), cell.offset() + cell.length());
    }

    /** Begins with the UTF-8 between two places. */
    @SuppressWarnings("ReferenceEquality") // An equal program would only cost new machines.
    public Search begin(Regex regex, byte[] bytes, int start, int end) {
        if (machines == null || machines.program != regex.program) {
            machines = new Machines(regex.program);
            bounds = machines.bounds;
        }
        if (text != bytes) { // Skipping the store skips the collector's write barrier.
            text = bytes;
        }
        from = start;
        to = end;
        next = start;
        machines.backtracker.reset(end - start);
        return this;
    }

    /** Finds the next match. After an empty one, that starts at least a character further on. */
    public boolean find() {
        return next <= to && findFrom(next);
    }

    /** Finds the first match from a place on. What stands before it still counts for {@code ^} and {@code \b}. */
    public boolean findFrom(int start) {
        Machines own = requireNonNull(machines);
        Arrays.fill(bounds, -1);
        int outcome = own.backtracker.find(text, from, start, to);
        if (outcome == Backtracker.NOT_FOUND
                || (outcome == Backtracker.GAVE_UP && !own.pikeVm().find(text, from, start, to))) {
            return false;
        }
        int end = end(0);
        next = end > start(0) ? end : end + (end < to ? Unicode.width(text[end]) : 1);
        return true;
    }

    /** Where a group of the last match starts, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return bounds[2 * group];
    }

    public int end(int group) {
        return bounds[2 * group + 1];
    }

    /** Lends a group's text to a cell, which is null if the group took no part. */
    public void view(int group, TextCell result) {
        if (start(group) < 0) {
            result.clear();
        } else {
            result.view(text, start(group), end(group) - start(group));
        }
    }
}
