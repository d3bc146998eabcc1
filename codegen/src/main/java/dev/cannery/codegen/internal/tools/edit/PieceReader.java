package dev.cannery.codegen.internal.tools.edit;

import dev.cannery.codegen.internal.tools.edit.Piece.Form;
import dev.cannery.codegen.internal.tools.edit.Piece.Slot;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** Finds the pieces of a text that is known to parse. */
final class PieceReader {
    private static final Pattern GAP = Pattern.compile("(?:\\s++|#[^\\n]*+)*+");
    private static final Pattern PROPERTIES = Pattern.compile("(?:\\s*+[&!][^\\s,\\]}]*+)*+");
    private static final Pattern KEEPS_BLANK_LINES = Pattern.compile("[|>]\\d?\\+");
    private static final List<String> NULLS = List.of("", "~", "null", "Null", "NULL");

    private final String text;
    private final Iterator<Event> events;
    private int lastCodePoints;
    private int lastOffset;

    private PieceReader(String text) {
        this.text = text;
        this.events = new Parse(
                        LoadSettings.builder().setCodePointLimit(16 << 20).build())
                .parseString(text)
                .iterator();
    }

    static Piece read(String text) {
        PieceReader reader = new PieceReader(text);
        reader.events.next();
        return reader.events.next().getEventId() == Event.ID.StreamEnd
                ? new Piece(Form.SCALAR, text.length(), text.length(), null, List.of())
                : reader.piece(reader.events.next());
    }

    private Piece piece(Event event) {
        int start = offset(event.getStartMark());
        int end = offset(event.getEndMark());
        if (event instanceof AliasEvent alias) {
            return new Piece(Form.ALIAS, start, end, alias.getAlias().getValue(), List.of());
        }
        start = past(GAP, past(PROPERTIES, start));
        return event instanceof ScalarEvent scalar
                ? scalar(scalar, Math.min(start, end), end)
                : collection((CollectionStartEvent) event, start);
    }

    private Piece scalar(ScalarEvent event, int start, int end) {
        if (!event.isLiteral() && !event.isFolded()) {
            boolean isNull = event.isPlain() && NULLS.contains(event.getValue());
            return new Piece(Form.SCALAR, start, end, isNull ? null : event.getValue(), List.of());
        }
        // The parser counts the blank lines after a block as part of it.
        int last = at(KEEPS_BLANK_LINES, start).lookingAt()
                ? end - 1
                : text.substring(0, end).stripTrailing().length();
        return new Piece(Form.BLOCK_SCALAR, start, TextLines.end(text, last), event.getValue(), List.of());
    }

    private Piece collection(CollectionStartEvent opening, int start) {
        boolean mapping = opening.getEventId() == Event.ID.MappingStart;
        List<Slot> slots = new ArrayList<>();
        int end = start;
        Event event = events.next();
        for (; event instanceof NodeEvent; event = events.next()) {
            Slot slot = mapping ? entry(event) : item(event, opening.isFlow() ? -1 : past(GAP, end));
            slots.add(slot);
            end = slot.end();
        }
        return opening.isFlow()
                ? new Piece(
                        mapping ? Form.FLOW_MAPPING : Form.FLOW_LIST, start, offset(event.getEndMark()), null, slots)
                : new Piece(mapping ? Form.BLOCK_MAPPING : Form.BLOCK_LIST, start, end, null, slots);
    }

    private Slot entry(Event key) {
        int keyEnd = offset(key.getEndMark());
        int colon = past(GAP, keyEnd);
        int opening = text.startsWith(":", colon) ? past(PROPERTIES, colon + 1) : keyEnd;
        String name = key instanceof ScalarEvent scalar ? scalar.getValue() : "";
        return new Slot(offset(key.getStartMark()), name, keyEnd, opening, piece(events.next()));
    }

    private Slot item(Event value, int dash) {
        int start = dash < 0 ? offset(value.getStartMark()) : dash;
        return new Slot(start, "", start, past(PROPERTIES, dash < 0 ? start : dash + 1), piece(value));
    }

    private int past(Pattern pattern, int from) {
        Matcher matcher = at(pattern, from);
        return matcher.lookingAt() ? matcher.end() : from;
    }

    private Matcher at(Pattern pattern, int from) {
        return pattern.matcher(text).region(from, text.length());
    }

    /** The parser counts code points. Counting on from the last mark keeps a long file from being read for each. */
    private int offset(Optional<Mark> mark) {
        int codePoints = mark.orElseThrow().getIndex();
        lastOffset = text.offsetByCodePoints(lastOffset, codePoints - lastCodePoints);
        lastCodePoints = codePoints;
        return lastOffset;
    }
}
