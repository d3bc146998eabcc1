package dev.cannery.codegen.internal.tools.edit;

import dev.cannery.codegen.internal.read.yaml.Quotes;
import dev.cannery.codegen.internal.tools.edit.Piece.Form;
import dev.cannery.codegen.internal.tools.edit.Piece.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes to a collection that is laid out by indentation. */
record BlockSplices(String text, Piece collection) implements Splices {
    private static final Pattern COMMENT = Pattern.compile("(?:\\s*[|>][-+\\d]*)?(\\s+#.*)");

    @Override
    public List<Splice> replace(Slot slot, @Nullable Object value) {
        Piece old = slot.value();
        String laidOut = laidOut(slot.key(), value);
        List<Splice> splices = new ArrayList<>();
        boolean inLine = !old.isBlock() && old.start() < old.end();
        boolean anchored = text.substring(slot.keyEnd(), slot.opening()).contains("&");
        // After a dash, an anchor would pass to the first key of a mapping on the same line.
        if ((!anchored || collection.isMapping()) && (!inLine || laidOut.contains("\n"))) {
            splices.add(rewrite(slot, laidOut));
        }
        splices.add(
                inLine
                        ? new Splice(old.start(), old.end(), Splices.inLine(text, old, value, false))
                        : rewrite(slot, " " + YamlWriter.flow(value)));
        return splices;
    }

    /** Replaces all that follows a colon or dash, but for the comment on its line. */
    private Splice rewrite(Slot slot, String written) {
        Matcher comment = COMMENT.matcher(TextLines.rest(text, slot.value().isBlock() ? slot.opening() : slot.end()));
        int firstLine = TextLines.end(written, 0);
        return new Splice(
                slot.opening(),
                TextLines.end(text, slot.end()),
                written.substring(0, firstLine)
                        + (comment.matches() ? comment.group(1) : "")
                        + written.substring(firstLine));
    }

    @Override
    public List<Splice> insert(int index, String key, @Nullable Object value) {
        String head = collection.isMapping() ? Quotes.inFlow(key) + ":" : "-";
        String gap = YamlWriter.newLine(column());
        List<Splice> splices = new ArrayList<>();
        for (String member : List.of(head + laidOut(key, value), head + " " + YamlWriter.flow(value))) {
            for (String spacing : isAiry() ? List.of("\n" + gap, gap) : List.of(gap)) {
                splices.add(
                        index == 0
                                ? Splice.at(top(), member + spacing)
                                : Splice.at(TextLines.end(text, slot(index - 1).end()), spacing + member));
            }
        }
        return splices;
    }

    /** Where a new first member goes: above the comments that belong to a list's first item. */
    private int top() {
        int top = slot(0).start();
        String comment = " ".repeat(column()) + "#";
        while (collection.isList()
                && TextLines.isFirst(text, top)
                && TextLines.above(text, top).orElse("").startsWith(comment)) {
            top = TextLines.start(text, TextLines.start(text, top) - 1) + column();
        }
        return top;
    }

    @Override
    public List<Splice> remove(int index) {
        Slot slot = slot(index);
        int next = TextLines.next(text, slot.end());
        if (!TextLines.isFirst(text, slot.start())) {
            int following = slot(index + 1).start();
            boolean adjacent = text.substring(next, following).isBlank();
            return List.of(new Splice(slot.start(), adjacent ? following : TextLines.end(text, slot.end()), ""));
        }
        int start = TextLines.start(text, slot.start());
        Splice lines = new Splice(start, next, "");
        boolean blankBelow = TextLines.rest(text, next).isBlank();
        if (blankBelow && isAfterBlank(slot)) {
            return List.of(new Splice(TextLines.start(text, start - 1), next, ""), lines);
        }
        return blankBelow && index == 0
                ? List.of(new Splice(start, TextLines.next(text, next), ""), lines)
                : List.of(lines);
    }

    private String laidOut(String key, @Nullable Object value) {
        return collection.isMapping()
                ? YamlWriter.afterKey(value, column(), column() + key.length() + 1)
                : YamlWriter.afterDash(value, column(), slot(0).value().form() == Form.FLOW_MAPPING);
    }

    /** Whether blank lines part the members. */
    private boolean isAiry() {
        return collection.slots().size() > 1
                && isAfterBlank(slot(collection.slots().size() - 1));
    }

    private boolean isAfterBlank(Slot slot) {
        return TextLines.above(text, slot.start()).filter(String::isBlank).isPresent();
    }

    private int column() {
        return TextLines.column(text, slot(0).start());
    }

    private Slot slot(int index) {
        return collection.slots().get(index);
    }
}
