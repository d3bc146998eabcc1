package dev.cannery.internal.function.regex;

import dev.cannery.internal.value.Unicode;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A regex as the instructions of a Thompson NFA, with the bytes that each can go on with. Immutable.
 *
 * <p>Its table is numbers: the count of instructions, the first to run, and each one's operation, successor and operand;
 * then the count of character classes, and each one's length and bounds. Each group's name follows, after a semicolon.
 */
final class Program {
    /** Takes a character of the class that is its operand. */
    static final int CHARACTER = 0;
    /** Goes on with its successor or, if that leads to no match, with its operand. */
    static final int SPLIT = 1;
    /** A {@link #SPLIT} whose successor takes one character and comes back, as in {@code \d*}. */
    static final int LOOP = 2;
    /** Notes the place as the bound of a group: twice its number for the start, and one more for the end. */
    static final int SAVE = 3;
    /** Requires of the place all that its operand has bits for. */
    static final int ASSERT = 4;

    static final int MATCH = 5;
    static final int FAIL = 6;
    /** A {@link #LOOP} that need give nothing back, since what follows it starts with none of its characters. */
    static final int RUN = 7;

    /** What can be asserted, with RE2's bits. */
    private static final int LINE_START = 1,
            LINE_END = 2,
            TEXT_START = 4,
            TEXT_END = 8,
            WORD_EDGE = 16,
            NO_WORD_EDGE = 32;

    private static final int BYTES = 256;

    private static final int ASCII = 0x80;
    private static final int FIRST_LEAD = 0xC0;
    private static final byte OPEN = 1, DONE = 2;

    final int entry;
    final int[] operations;
    final int[] successors;
    final int[] operands;
    /** Each group's name, or the empty text, from group 1 on. */
    final List<String> groups;
    /** Whether it can match only at the start of the text. */
    final boolean isAnchored;
    /** If it starts by repeating a {@link #CHARACTER}, as {@code \w+@} does, that one; else -1. */
    final int leadingRun;
    /** Whether it repeats something that may be empty, as {@code (a*)*} does, which backtracking would never leave. */
    final boolean hasEmptyCycle;

    private final int[][] classes;
    /** For each instruction and each byte, false if no match can go on with the one at the other. */
    private final boolean[] firstBytes;

    Program(String table) {
        List<String> parts = Arrays.asList(table.split(";", -1));
        groups = parts.subList(1, parts.size());
        Iterator<String> numbers = Arrays.asList(parts.get(0).split(" ")).iterator();
        int size = next(numbers);
        entry = next(numbers);
        operations = new int[size];
        successors = new int[size];
        operands = new int[size];
        for (int pc = 0; pc < size; pc++) {
            operations[pc] = next(numbers);
            successors[pc] = next(numbers);
            operands[pc] = next(numbers);
        }
        classes = new int[next(numbers)][];
        for (int i = 0; i < classes.length; i++) {
            classes[i] = new int[next(numbers)];
            for (int k = 0; k < classes[i].length; k++) {
                classes[i][k] = next(numbers);
            }
        }
        firstBytes = new boolean[BYTES * size];
        byte[] progress = new byte[size];
        boolean cyclic = false;
        for (int pc = 0; pc < size; pc++) {
            cyclic |= findFirstBytes(pc, progress);
            if (operations[pc] == SPLIT
                    && operations[successors[pc]] == CHARACTER
                    && successors[successors[pc]] == pc) {
                operations[pc] = startAlike(successors[pc], operands[pc]) ? LOOP : RUN;
            }
        }
        hasEmptyCycle = cyclic;
        int first = entry;
        while (operations[first] == SAVE) {
            first = successors[first];
        }
        isAnchored = asserts(first, TEXT_START);
        int loop = operations[first] == CHARACTER ? successors[first] : first;
        boolean repeats =
                (operations[loop] == LOOP || operations[loop] == RUN) && (loop == first || successors[loop] == first);
        leadingRun = repeats ? successors[loop] : -1;
    }

    private static int next(Iterator<String> numbers) {
        return Integer.parseInt(numbers.next());
    }

    private boolean startAlike(int one, int other) {
        boolean alike = false;
        for (int unit = 0; unit < BYTES; unit++) {
            alike |= firstBytes[BYTES * one + unit] && firstBytes[BYTES * other + unit];
        }
        return alike;
    }

    private boolean asserts(int pc, int condition) {
        return operations[pc] == ASSERT && (operands[pc] & condition) != 0;
    }

    /** Fills an instruction's set, and tells whether it met a cycle that takes no character. */
    private boolean findFirstBytes(int pc, byte[] progress) {
        if (progress[pc] != 0) {
            return progress[pc] == OPEN;
        }
        progress[pc] = OPEN;
        int operation = operations[pc];
        boolean cyclic = false;
        if (operation == CHARACTER) {
            addClass(pc, classes[operands[pc]]);
        } else if (operation != MATCH && operation != FAIL) {
            int other = operation == SPLIT ? operands[pc] : successors[pc];
            cyclic = findFirstBytes(successors[pc], progress);
            cyclic |= findFirstBytes(other, progress);
            for (int unit = asserts(pc, TEXT_END) ? BYTES : 0; unit < BYTES; unit++) {
                firstBytes[BYTES * pc + unit] =
                        firstBytes[BYTES * successors[pc] + unit] || firstBytes[BYTES * other + unit];
            }
        }
        if (operation == MATCH || cyclic) {
            addClass(pc, new int[] {0, Character.MAX_CODE_POINT});
        }
        progress[pc] = DONE;
        return cyclic;
    }

    /** Any character beyond ASCII brings in all the bytes that can lead one. */
    private void addClass(int pc, int[] bounds) {
        for (int i = 0; i < bounds.length && bounds[i] < ASCII; i += 2) {
            Arrays.fill(firstBytes, BYTES * pc + bounds[i], BYTES * pc + Math.min(bounds[i + 1] + 1, ASCII), true);
        }
        Arrays.fill(
                firstBytes,
                BYTES * pc + FIRST_LEAD,
                BYTES * (pc + 1),
                bounds.length > 0 && bounds[bounds.length - 1] >= ASCII);
    }

    /** False if no match can go on with an instruction at this byte, as none can inside a character. */
    boolean mayStart(int pc, byte unit) {
        return firstBytes[BYTES * pc + (unit & 0xFF)];
    }

    /** The first place from one on at which an instruction {@link #mayStart}, or else the end. */
    int nextStart(int pc, byte[] text, int start, int to) {
        int at = start;
        while (at < to && !mayStart(pc, text[at])) {
            at++;
        }
        return at;
    }

    /** The place after all the characters that a {@link #CHARACTER} takes one after another. */
    int endOfRun(int pc, byte[] text, int start, int to) {
        int at = start;
        while (at < to && text[at] >= 0 && mayStart(pc, text[at])) {
            at++;
        }
        return at < to && text[at] < 0 ? endOfAnyRun(pc, text, at, to) : at;
    }

    private int endOfAnyRun(int pc, byte[] text, int start, int to) {
        int at = start;
        for (int width = 1; at < to && width > 0; at += width) {
            width = width(pc, text, at);
        }
        return at;
    }

    /** The number of bytes that a {@link #CHARACTER} takes at a place before the text's end; 0 if it takes none. */
    int width(int pc, byte[] text, int at) {
        if (!mayStart(pc, text[at])) {
            return 0;
        }
        return text[at] >= 0 ? 1 : widthBeyondAscii(classes[operands[pc]], text, at);
    }

    private static int widthBeyondAscii(int[] bounds, byte[] text, int at) {
        int found = Arrays.binarySearch(bounds, Unicode.codePointAt(text, at));
        return found >= 0 || (~found & 1) == 1 ? Unicode.width(text[at]) : 0;
    }

    /** Whether an {@link #ASSERT} holds at a place of the text between two others. */
    boolean holds(int pc, byte[] text, int from, int at, int to) {
        int before = at == from ? TEXT_START | LINE_START : text[at - 1] == '\n' ? LINE_START : 0;
        int after = at == to ? TEXT_END | LINE_END : text[at] == '\n' ? LINE_END : 0;
        int missing = operands[pc] & ~(before | after);
        if (missing == 0) {
            return true;
        }
        boolean edge = (at > from && isWord(text[at - 1])) != (at < to && isWord(text[at]));
        return missing == (edge ? WORD_EDGE : NO_WORD_EDGE);
    }

    private static boolean isWord(byte unit) {
        return (unit >= '0' && unit <= '9') || ((unit | 0x20) >= 'a' && (unit | 0x20) <= 'z') || unit == '_';
    }
}
