package dev.cannery.internal.function.regex;

import dev.cannery.internal.value.Unicode;
import java.util.Arrays;

/** Follows all of a program's choices at once, a character at a time, so its time is linear in the text for any regex. */
final class PikeVm {
    /** The instructions that wait for the next character, by priority, each with the bounds of its groups so far. */
    private static final class Threads {
        final int[] instructions;
        final int[] bounds;
        int size;

        Threads(int capacity, int slots) {
            instructions = new int[capacity];
            bounds = new int[capacity * slots];
        }
    }

    private final Program program;
    private final int[] found;
    /** The bounds of the thread that is being followed. */
    private final int[] bounds;
    /** For each instruction, the last step in which a thread reached it. Any later one has a lower priority. */
    private final long[] reached;

    private Threads current;
    private Threads following;
    private long step;

    /** Takes the array in which it leaves the bounds of a match's groups. */
    PikeVm(Program program, int[] found) {
        this.program = program;
        this.found = found;
        bounds = new int[found.length];
        reached = new long[program.operations.length];
        current = new Threads(reached.length, found.length);
        following = new Threads(reached.length, found.length);
    }

    /** Looks for the first match from {@code start} on. */
    boolean find(byte[] text, int from, int start, int to) {
        boolean matched = false;
        following.size = 0;
        step++;
        for (int at = start; at <= to; at += at < to ? Unicode.width(text[at]) : 1) {
            if (!matched && (at == from || !program.isAnchored)) {
                Arrays.fill(bounds, -1);
                bounds[0] = at;
                follow(program.entry, text, from, at, to);
            } else if (following.size == 0) {
                break;
            }
            matched |= advance(text, from, at, to);
        }
        return matched;
    }

    /** Moves the threads over one character. One that has matched ends those of a lower priority. */
    private boolean advance(byte[] text, int from, int at, int to) {
        Threads spare = current;
        current = following;
        following = spare;
        following.size = 0;
        step++;
        for (int i = 0; i < current.size; i++) {
            int pc = current.instructions[i];
            if (program.operations[pc] == Program.MATCH) {
                System.arraycopy(current.bounds, i * found.length, found, 0, found.length);
                found[1] = at;
                return true;
            }
            int width = at < to ? program.width(pc, text, at) : 0;
            if (width > 0) {
                System.arraycopy(current.bounds, i * bounds.length, bounds, 0, bounds.length);
                follow(program.successors[pc], text, from, at + width, to);
            }
        }
        return false;
    }

    /** Adds a thread for each instruction that takes a character, or matches, and is reached from this one without any. */
    private void follow(int pc, byte[] text, int from, int at, int to) {
        if (reached[pc] == step) {
            return;
        }
        reached[pc] = step;
        int operand = program.operands[pc];
        switch (program.operations[pc]) {
            case Program.SPLIT, Program.LOOP, Program.RUN -> {
                follow(program.successors[pc], text, from, at, to);
                follow(operand, text, from, at, to);
            }
            case Program.SAVE -> {
                int before = bounds[operand];
                bounds[operand] = at;
                follow(program.successors[pc], text, from, at, to);
                bounds[operand] = before;
            }
            case Program.ASSERT -> {
                if (program.holds(pc, text, from, at, to)) {
                    follow(program.successors[pc], text, from, at, to);
                }
            }
            case Program.CHARACTER, Program.MATCH -> {
                System.arraycopy(bounds, 0, following.bounds, following.size * bounds.length, bounds.length);
                following.instructions[following.size++] = pc;
            }
            default -> {}
        }
    }
}
