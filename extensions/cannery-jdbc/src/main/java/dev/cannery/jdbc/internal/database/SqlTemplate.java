package dev.cannery.jdbc.internal.database;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import dev.cannery.jdbc.api.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's own SQL, with a question mark wherever a value goes: a {@code ${param}}, an {@code ${env.NAME}}, or in a
 * sink's statement a column. No value is ever pasted into the text.
 */
public record SqlTemplate(String text, List<Slot> slots) {
    /** Stands for a reference while the text is scanned. No database takes it in SQL. */
    private static final char REFERENCE = '\0';

    /** What one question mark stands for. */
    public sealed interface Slot {}

    /** A param, with its own type. */
    public record ParamSlot(String name) implements Slot {}

    /** An environment variable, or a quoted literal with references in it. */
    public record TextSlot(Setting text) implements Slot {}

    /** The column of this name, written {@code :name}. */
    public record ColumnSlot(String name) implements Slot {}

    /** The next column, written {@code ?}. */
    public record NextColumnSlot() implements Slot {}

    /**
     * @param columns whether {@code :name} and {@code ?} stand for columns
     * @throws IllegalArgumentException if a reference stands where no value can
     */
    public static SqlTemplate parse(Setting setting, boolean columns) {
        Deque<Setting.Part> references = new ArrayDeque<>();
        StringBuilder marked = new StringBuilder();
        for (Setting.Part part : setting.parts()) {
            if (part.from() == Setting.From.TEXT) {
                marked.append(part.text().replace(REFERENCE, ' '));
            } else {
                references.add(part);
                marked.append(REFERENCE);
            }
        }
        String sql = marked.toString().strip().replaceFirst(";$", "");
        StringBuilder text = new StringBuilder();
        List<Slot> slots = new ArrayList<>();
        for (int start = 0, end; start < sql.length(); start = end) {
            end = tokenEnd(sql, start);
            String token = sql.substring(start, end);
            Slot slot = token.indexOf(REFERENCE) >= 0 ? reference(token, references) : columns ? column(token) : null;
            if (slot == null) {
                text.append(token.replace(REFERENCE, ' '));
            } else {
                text.append('?');
                slots.add(slot);
            }
        }
        return new SqlTemplate(text.toString(), slots);
    }

    private static int tokenEnd(String sql, int start) {
        char first = sql.charAt(start);
        if (first == '\'' || first == '"' || first == '`') {
            int end = past(sql, String.valueOf(first), start + 1);
            while (end < sql.length() && sql.charAt(end) == first) {
                end = past(sql, String.valueOf(first), end + 1);
            }
            return end;
        } else if (sql.startsWith("--", start)) {
            return past(sql, "\n", start);
        } else if (sql.startsWith("/*", start)) {
            return past(sql, "*/", start + 2);
        } else if (sql.startsWith("::", start) || sql.startsWith("??", start)) {
            return start + 2;
        }
        int end = start + 1;
        if (first == ':' || first == REFERENCE || isNamePart(first)) {
            while (end < sql.length() && (isNamePart(sql.charAt(end)) || sql.charAt(end) == REFERENCE)) {
                end++;
            }
        }
        return end;
    }

    private static boolean isNamePart(char c) {
        return Character.isLetterOrDigit(c) || c == '_';
    }

    private static int past(String sql, String closer, int from) {
        int at = sql.indexOf(closer, from);
        return at < 0 ? sql.length() : at + closer.length();
    }

    private static @Nullable Slot column(String token) {
        if (token.equals("?")) {
            return new NextColumnSlot();
        }
        boolean named = token.length() > 1 && token.charAt(0) == ':' && isNamePart(token.charAt(1));
        return named && !Character.isDigit(token.charAt(1)) ? new ColumnSlot(token.substring(1)) : null;
    }

    private static @Nullable Slot reference(String token, Deque<Setting.Part> references) {
        if (token.length() == 1) {
            Setting.Part part = references.remove();
            return part.from() == Setting.From.PARAM
                    ? new ParamSlot(part.text())
                    : new TextSlot(new Setting(List.of(part)));
        }
        boolean comment = token.startsWith("--") || token.startsWith("/*");
        if (!comment && !(token.startsWith("'") && token.endsWith("'"))) {
            throw new IllegalArgumentException(
                    "${…} in SQL is bound as a value, so it cannot be a name or part of one");
        }
        List<Setting.Part> parts = new ArrayList<>();
        String inside = comment ? token : token.substring(1, token.length() - 1).replace("''", "'");
        for (String piece : inside.split(String.valueOf(REFERENCE), -1)) {
            if (!parts.isEmpty()) {
                parts.add(references.remove());
            }
            parts.add(new Setting.Part(Setting.From.TEXT, piece));
        }
        return comment ? null : new TextSlot(new Setting(parts));
    }

    /** The value in this run of a slot that is not a column's. */
    public static Object value(Slot slot, RunContext context) {
        return slot instanceof ParamSlot param
                ? context.param(param.name())
                : context.resolve(((TextSlot) slot).text());
    }

    /** A query, with this run's values. */
    public Sql resolve(RunContext context) {
        return new Sql(text, slots.stream().map(slot -> value(slot, context)).toList());
    }
}
