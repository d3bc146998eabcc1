package dev.cannery.internal.function.regex;

import java.util.Arrays;

/**
 * Tries a program's choices in the order of their priority. That is the fastest way on everyday regexes and exponential
 * on some, so it has a budget of steps for each text, in proportion to its length, and gives up when that is spent.
 */
final class Backtracker {
    static final int FOUND = 0, NOT_FOUND = 1, GAVE_UP = 2;

    private static final int STEPS_PER_BYTE = 32;
    private static final int LARGEST_STACK = 1 << 16;

    /**
     * A frame is three numbers. For a choice they are an instruction, and the first and the last place at which it is yet
     * to be tried. For a group's bound they are the complement of its index, and the value to put back.
     */
    private static final int FRAME = 3;

    private final Program program;
    private final int[] bounds;
    private int[] stack = new int[16 * FRAME];
    private long budget;

    /** Takes the array in which it leaves the bounds of a match's groups. */
    Backtracker(Program program, int[] bounds) {
        this.program = program;
        this.bounds = bounds;
    }

    /** Begins with a new text of this length. */
    void reset(int length) {
        budget = program.hasEmptyCycle ? -1 : STEPS_PER_BYTE * ((long) length + program.operations.length);
    }

    /** Looks for the first match from {@code start} on. The bounds must all be -1. */
    int find(byte[] text, int from, int start, int to) {
        int last = program.isAnchored ? from : to;
        for (int at = start; at <= last; at++) {
            if (mayStart(program.entry, text, at, to)) {
                int outcome = matchAt(text, from, at, to);
                if (outcome != NOT_FOUND) {
                    budget = outcome == FOUND ? budget : -1;
                    return outcome;
                }
            }
        }
        return NOT_FOUND;
    }

    private int matchAt(byte[] text, int from, int start, int to) {
        int pc = program.entry;
        int at = start;
        int top = 0;
        while (--budget >= 0 && top < LARGEST_STACK) {
            int next = program.successors[pc];
            int operand = program.operands[pc];
            boolean goesOn = true;
            switch (program.operations[pc]) {
                case Program.CHARACTER -> {
                    int width = at < to ? program.width(pc, text, at) : 0;
                    at += width;
                    goesOn = width > 0;
                }
                case Program.SPLIT -> {
                    if (mayStart(next, text, at, to)) {
                        top = push(top, operand, at, at);
                    } else {
                        next = operand;
                    }
                }
                case Program.LOOP -> {
                    top = push(top, operand, at, endOfRun(next, text, at, to));
                    goesOn = false;
                }
                case Program.SAVE -> {
                    top = push(top, ~operand, bounds[operand], 0);
                    bounds[operand] = at;
                }
                case Program.ASSERT -> goesOn = program.holds(pc, text, from, at, to);
                case Program.MATCH -> {
                    bounds[0] = start;
                    bounds[1] = at;
                    return FOUND;
                }
                default -> goesOn = false;
            }
            if (!goesOn) {
                top = backtrack(top, text, to);
                if (top == 0) {
                    return NOT_FOUND;
                }
                next = stack[top - FRAME];
                at = stack[top - 1]--;
            }
            pc = next;
        }
        return GAVE_UP;
    }

    private boolean mayStart(int pc, byte[] text, int at, int to) {
        return at == to || program.mayStart(pc, text[at]);
    }

    /** The place after all the characters that an instruction takes one after another. */
    private int endOfRun(int pc, byte[] text, int start, int to) {
        int at = start;
        while (at < to) {
            int width = program.width(pc, text, at);
            if (width == 0) {
                break;
            }
            at += width;
        }
        budget -= at - start;
        return at;
    }

    private int push(int top, int what, int first, int last) {
        if (top == stack.length) {
            stack = Arrays.copyOf(stack, 2 * top);
        }
        stack[top] = what;
        stack[top + 1] = first;
        stack[top + 2] = last;
        return top + FRAME;
    }

    /** Unwinds the stack until its top is a choice whose last place is worth trying, and gives its height. */
    private int backtrack(int height, byte[] text, int to) {
        for (int top = height; top > 0; top -= FRAME) {
            int what = stack[top - FRAME];
            int first = stack[top - 2];
            if (what < 0) {
                bounds[~what] = first;
                continue;
            }
            for (int at = stack[top - 1]; at >= first; at--) {
                if (mayStart(what, text, at, to)) {
                    stack[top - 1] = at;
                    return top;
                }
            }
        }
        return 0;
    }
}
