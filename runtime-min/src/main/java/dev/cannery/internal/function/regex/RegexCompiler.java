package dev.cannery.internal.function.regex;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Writes RE2/J's program for a regex as the table of a {@link Program}. RE2/J has no public way to it, hence the
 * reflection; but a parser of our own could not promise to agree with it on every regex.
 */
final class RegexCompiler {
    /** RE2/J's operations. */
    private static final int ALT = 1, ALT_MATCH = 2, CAPTURE = 3, EMPTY_WIDTH = 4, FAIL = 5, MATCH = 6, NOP = 7;

    private static final int FOLD_CASE = 1;

    private final StringJoiner numbers = new StringJoiner(" ");
    private final Map<List<Integer>, Integer> classes = new LinkedHashMap<>();

    private RegexCompiler() {}

    static String table(Pattern pattern) {
        String[] names = new String[pattern.groupCount() + 1];
        Arrays.fill(names, "");
        for (Map.Entry<String, Integer> group : pattern.namedGroups().entrySet()) {
            names[group.getValue()] = group.getKey();
        }
        try {
            return new RegexCompiler().code(field(field(pattern, "re2"), "prog")) + String.join(";", names);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this version of RE2/J is not the one that Cannery needs", e);
        }
    }

    private String code(Object program) throws ReflectiveOperationException {
        int size = (int) field(program, "instSize");
        add(size, (int) field(program, "start"));
        for (Object instruction : Arrays.copyOf((Object[]) field(program, "inst"), size)) {
            int next = (int) field(instruction, "out");
            int operand = (int) field(instruction, "arg");
            switch ((int) field(instruction, "op")) {
                case ALT, ALT_MATCH -> add(Program.SPLIT, next, operand);
                case CAPTURE -> add(Program.SAVE, next, operand);
                case EMPTY_WIDTH -> add(Program.ASSERT, next, operand);
                case NOP -> add(Program.ASSERT, next, 0);
                case FAIL -> add(Program.FAIL, 0, 0);
                case MATCH -> add(Program.MATCH, 0, 0);
                default -> {
                    List<Integer> ranges = ranges((int[]) field(instruction, "runes"), (operand & FOLD_CASE) != 0);
                    classes.putIfAbsent(ranges, classes.size());
                    add(Program.CHARACTER, next, requireNonNull(classes.get(ranges)));
                }
            }
        }
        add(classes.size());
        for (List<Integer> ranges : classes.keySet()) {
            add(ranges.size());
            for (int bound : ranges) {
                add(bound);
            }
        }
        return numbers.toString();
    }

    private void add(int... values) {
        for (int value : values) {
            numbers.add(Integer.toString(value));
        }
    }

    /** The first and the last code point of each range, in order. RE2/J has a lone character as itself. */
    private static List<Integer> ranges(int[] runes, boolean anyCase) throws ReflectiveOperationException {
        List<Integer> bounds = new ArrayList<>();
        if (runes.length != 1) {
            for (int bound : runes) {
                bounds.add(bound);
            }
            return bounds;
        }
        for (int point = runes[0]; !bounds.contains(point); point = anyCase ? nextCase(point) : point) {
            Collections.addAll(bounds, point, point);
        }
        Collections.sort(bounds);
        return bounds;
    }

    /** The next in the cycle of characters that differ only in case, such as k, K and the Kelvin sign. */
    private static int nextCase(int point) throws ReflectiveOperationException {
        Method fold =
                Class.forName(Pattern.class.getPackageName() + ".Unicode").getDeclaredMethod("simpleFold", int.class);
        fold.setAccessible(true);
        return (int) fold.invoke(null, point);
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
