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

    /** What can be asserted, with RE2's bits. */
    private static final int LINE_START = 1,
            LINE_END = 2,
            TEXT_START = 4,
            TEXT_END = 8,
            WORD_EDGE = 16,
            NO_WORD_EDGE = 32;

    /** A set of bytes takes this many words. */
    private static final int WORDS = 4;

    private static final int ASCII = 0x80;
    private static final byte OPEN = 1, DONE = 2;

    final int entry;
    final int[] operations;
    final int[] successors;
    final int[] operands;
    /** Each group's name, or the empty text, from group 1 on. */
    final List<String> groups;
    /** Whether it can match only at the start of the text. */
    final boolean isAnchored;
    /** Whether it repeats something that may be empty, as {@code (a*)*} does, which backtracking would never leave. */
    final boolean hasEmptyCycle;

    private final int[][] classes;
    /** For each instruction, a set of at least the bytes at which a match can go on with it. */
    private final long[] firstBytes;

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
        firstBytes = new long[WORDS * size];
        byte[] progress = new byte[size];
        boolean cyclic = false;
        for (int pc = 0; pc < size; pc++) {
            cyclic |= findFirstBytes(pc, progress);
            if (operations[pc] == SPLIT
                    && operations[successors[pc]] == CHARACTER
                    && successors[successors[pc]] == pc) {
                operations[pc] = LOOP;
            }
        }
        hasEmptyCycle = cyclic;
        isAnchored = isAnchored(entry);
    }

    private static int next(Iterator<String> numbers) {
        return Integer.parseInt(numbers.next());
    }

    private boolean isAnchored(int pc) {
        return operations[pc] == SAVE ? isAnchored(successors[pc]) : asserts(pc, TEXT_START);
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
            for (int i = 0; i < WORDS && !asserts(pc, TEXT_END); i++) {
                firstBytes[WORDS * pc + i] = firstBytes[WORDS * successors[pc] + i] | firstBytes[WORDS * other + i];
            }
        }
        if (operation == MATCH || cyclic) {
            addClass(pc, new int[] {0, Character.MAX_CODE_POINT});
        }
        progress[pc] = DONE;
        return cyclic;
    }

    /** Any character beyond ASCII brings in all the bytes that can lead one, which are the set's last word. */
    private void addClass(int pc, int[] bounds) {
        for (int i = 0; i < bounds.length; i += 2) {
            for (int point = bounds[i]; point <= bounds[i + 1] && point < ASCII; point++) {
                firstBytes[WORDS * pc + point / Long.SIZE] |= 1L << point;
            }
            if (bounds[i + 1] >= ASCII) {
                firstBytes[WORDS * pc + WORDS - 1] = -1;
            }
        }
    }

    /** False if no match can go on with an instruction at this byte, as none can inside a character. */
    boolean mayStart(int pc, byte unit) {
        return ((firstBytes[WORDS * pc + ((unit & 0xFF) >>> 6)] >>> unit) & 1) != 0;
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
