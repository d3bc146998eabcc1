package dev.cannery.internal.function.regex;

import java.util.Arrays;

/**
 * Tries a program's choices in the order of their priority. That is the fastest way on everyday regexes and exponential
 * on some, so it has a budget of steps for each text, in proportion to its length, and gives up when that is spent.
 */
final class Backtracker {
    static final int FOUND = 0, NOT_FOUND = 1, GAVE_UP = 2;

    /** In the place of the next instruction. */
    private static final int FAILED = -1;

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
        if (program.isAnchored) {
            return start == from ? matchAt(text, from, start, to) : NOT_FOUND;
        }
        int outcome = NOT_FOUND;
        for (int at = start; at <= to && outcome == NOT_FOUND; at++) {
            at = program.nextStart(program.entry, text, at, to);
            outcome = matchAt(text, from, at, to);
            if (outcome == NOT_FOUND && program.leadingRun >= 0) {
                at = program.endOfRun(
                        program.leadingRun, text, at, to); // A later start in the run would only try less of it.
            }
        }
        return outcome;
    }

    private int matchAt(byte[] text, int from, int start, int to) {
        Program code = program;
        int pc = code.entry;
        int at = start;
        int top = 0;
        for (long left = budget; left > 0; left--) {
            // Most instructions take one ASCII character. No cycle is made of them alone, so they need no budget.
            while (code.operations[pc] == Program.CHARACTER
                    && at < to
                    && text[at] >= 0
                    && code.mayStart(pc, text[at])) {
                pc = code.successors[pc];
                at++;
            }
            int next = code.successors[pc];
            int operand = code.operands[pc];
            int operation = code.operations[pc];
            if (operation == Program.CHARACTER) {
                int width = at < to ? code.width(pc, text, at) : 0;
                at += width;
                next = width > 0 ? next : FAILED;
            } else if (operation == Program.RUN || operation == Program.LOOP) {
                int end = code.endOfRun(next, text, at, to);
                left -= end - at;
                top = operation == Program.LOOP ? push(top, operand, at, end) : top;
                next = operation == Program.LOOP
                        ? FAILED
                        : operand; // Backtracking finds the last place that may serve.
                at = end;
            } else if (operation == Program.SAVE) {
                top = push(top, ~operand, bounds[operand], 0);
                bounds[operand] = at;
            } else if (operation == Program.SPLIT) {
                if (!mayStart(next, text, at, to)) {
                    next = operand;
                } else if (mayStart(operand, text, at, to)) {
                    top = push(top, operand, at, at);
                }
            } else if (operation == Program.MATCH) {
                bounds[0] = start;
                bounds[1] = at;
                budget = left;
                return FOUND;
            } else if (operation == Program.FAIL || !code.holds(pc, text, from, at, to)) {
                next = FAILED;
            }
            if (next == FAILED) {
                top = backtrack(top, text, to);
                if (top == 0) {
                    budget = left - 1;
                    return NOT_FOUND;
                }
                next = stack[top - FRAME];
                at = stack[top - 1]--;
            }
            left = top < LARGEST_STACK ? left : 0;
            pc = next;
        }
        budget = 0;
        return GAVE_UP;
    }

    private boolean mayStart(int pc, byte[] text, int at, int to) {
        return at == to || program.mayStart(pc, text[at]);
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
