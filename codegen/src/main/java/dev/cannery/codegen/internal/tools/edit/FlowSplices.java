package dev.cannery.codegen.internal.tools.edit;

import dev.cannery.codegen.internal.read.yaml.Quotes;
import dev.cannery.codegen.internal.tools.edit.Piece.Slot;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes to a collection in brackets, which may have a line for each member. */
record FlowSplices(String text, Piece collection) implements Splices {
    private static final Pattern END_OF_OWN_LINE = Pattern.compile("\\s*,?\\s*(#.*)?");

    @Override
    public List<Splice> replace(Slot slot, @Nullable Object value) {
        Piece old = slot.value();
        if (old.start() < old.end()) {
            return List.of(new Splice(old.start(), old.end(), Splices.inLine(text, old, value, true)));
        }
        return List.of(
                Splice.at(slot.opening(), (slot.opening() == slot.keyEnd() ? ": " : " ") + YamlWriter.flow(value)));
    }

    @Override
    public List<Splice> insert(int index, String key, @Nullable Object value) {
        String member = (collection.isMapping() ? Quotes.inFlow(key) + ": " : "") + YamlWriter.flow(value);
        List<Slot> slots = collection.slots();
        Slot neighbour = slots.get(Math.min(index, slots.size() - 1));
        String gap = hasOwnLine(neighbour) ? YamlWriter.newLine(TextLines.column(text, neighbour.start())) : " ";
        if (index < slots.size()) {
            return List.of(Splice.at(neighbour.start(), member + "," + gap));
        }
        String rest = hasOwnLine(neighbour) ? TextLines.rest(text, neighbour.end()) : "";
        String added = rest.stripLeading().startsWith(",") ? rest + gap + member + "," : "," + rest + gap + member;
        return List.of(
                new Splice(neighbour.end(), neighbour.end() + rest.length(), added),
                Splice.at(neighbour.end(), ", " + member));
    }

    @Override
    public List<Splice> remove(int index) {
        List<Slot> slots = collection.slots();
        Slot slot = slots.get(index);
        Splice withComma = index + 1 < slots.size()
                ? new Splice(slot.start(), slots.get(index + 1).start(), "")
                : new Splice(slots.get(index - 1).end(), slot.end(), "");
        if (hasOwnLine(slot)) {
            return List.of(
                    new Splice(TextLines.start(text, slot.start()), TextLines.next(text, slot.end()), ""), withComma);
        }
        boolean commentBefore = index + 1 == slots.size()
                && text.substring(withComma.from(), slot.start()).contains("#");
        return List.of(commentBefore ? new Splice(slot.start(), slot.end(), "") : withComma);
    }

    private boolean hasOwnLine(Slot slot) {
        return TextLines.isFirst(text, slot.start())
                && END_OF_OWN_LINE.matcher(TextLines.rest(text, slot.end())).matches();
    }
}
