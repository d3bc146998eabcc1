package dev.cannery.codegen.internal.read.yaml;

import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds the tree from SnakeYAML's events, within limits that no real pipeline comes near. */
final class Composer {
    private static final int MOST_NODES = 1_000_000;
    private static final int MOST_DEPTH = 200;
    private static final int MOST_CHARACTERS = 16 << 20;
    private static final Pattern TYPE_WITH_PARTS = Pattern.compile("(?i)(array|map|struct)\\s*<.*");

    private final SourceFile file;
    private final Problems problems;
    private final Iterator<Event> events;
    private final boolean hasSurrogates;
    private final Map<String, Anchored> anchors = new HashMap<>();
    /** Counted as if every alias were written out, since that is what its reader will meet. */
    private long nodes;

    private long characters;

    /** The depth of the deepest node within the current one. */
    private int deepest;

    private record Anchored(Yaml node, long size, long characters, int height) {}

    Composer(SourceFile file, Problems problems) {
        this.file = file;
        this.problems = problems;
        this.events = new Parse(LoadSettings.builder()
                        .setCodePointLimit(MOST_CHARACTERS)
                        .build())
                .parseString(file.text())
                .iterator();
        this.hasSurrogates = file.text().codePoints().anyMatch(Character::isSupplementaryCodePoint);
    }

    /** The file's one document. */
    Yaml document() {
        try {
            events.next();
            if (events.next().getEventId() == Event.ID.StreamEnd) {
                return new Yaml.Scalar(file.at(0), 0, "", Yaml.Style.PLAIN);
            }
            Yaml root = node(events.next(), 0, false);
            events.next();
            Event next = events.next();
            if (next.getEventId() != Event.ID.StreamEnd) {
                throw new SyntaxError(start(next), "a second document starts here", "give each pipeline its own file");
            }
            return root;
        } catch (MarkedYamlEngineException e) {
            throw new SyntaxError(offset(e.getProblemMark()), "this is not valid YAML: " + e.getProblem());
        } catch (ReaderException e) {
            throw new SyntaxError(offset(e.getPosition()), "YAML does not allow this character", "remove or escape it");
        } catch (YamlEngineException e) {
            throw new SyntaxError(0, "this is not valid YAML: " + e.getMessage(), "split the pipeline");
        }
    }

    private Yaml node(Event event, int depth, boolean inFlow) {
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new SyntaxError(start(event), "YAML takes this for an alias, and there is no such anchor");
            }
            grow(anchored.size(), anchored.characters(), depth + anchored.height(), event);
            return anchored.node();
        }
        long before = nodes;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        grow(1, event instanceof ScalarEvent text ? text.getValue().length() : 0, depth, event);
        Yaml node = event instanceof ScalarEvent scalar
                ? scalar(scalar, inFlow)
                : collection((CollectionStartEvent) event, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(
                        anchor.getValue(),
                        new Anchored(node, nodes - before, characters - charactersBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private void grow(long size, long length, int depth, Event event) {
        nodes += size;
        characters += length;
        deepest = Math.max(deepest, depth);
        if (nodes > MOST_NODES || characters > MOST_CHARACTERS) {
            throw new SyntaxError(
                    start(event),
                    "with its aliases written out, the file has over "
                            + (nodes > MOST_NODES ? MOST_NODES + " nodes" : "16 MiB of text"),
                    "use fewer aliases");
        }
        if (depth > MOST_DEPTH) {
            throw new SyntaxError(start(event), "the file nests over " + MOST_DEPTH + " deep", "flatten it");
        }
    }

    private Yaml scalar(ScalarEvent event, boolean inFlow) {
        refuseTag(event, event.getTag().filter(tag -> !tag.equals("tag:yaml.org,2002:str")));
        Yaml.Style style =
                switch (event.getScalarStyle()) {
                    case SINGLE_QUOTED -> Yaml.Style.SINGLE_QUOTED;
                    case DOUBLE_QUOTED -> Yaml.Style.DOUBLE_QUOTED;
                    case LITERAL, FOLDED -> Yaml.Style.BLOCK;
                    default -> Yaml.Style.PLAIN;
                };
        String text = event.getValue();
        int end = offset(event.getEndMark());
        if (inFlow && style == Yaml.Style.PLAIN && file.text().startsWith(",", end) && isUnclosed(text)) {
            throw new SyntaxError(end, "inside {...} or [...] YAML ends a value at a comma");
        }
        return new Yaml.Scalar(file.at(start(event)), end, text, style);
    }

    private static boolean isUnclosed(String text) {
        return (text.length() > 1 && count(text, '(') > count(text, ')'))
                || (TYPE_WITH_PARTS.matcher(text).matches() && count(text, '<') > count(text, '>'));
    }

    private static long count(String text, char wanted) {
        return text.chars().filter(c -> c == wanted).count();
    }

    private void refuseTag(Event event, Optional<String> tag) {
        if (tag.isPresent()) {
            throw new SyntaxError(start(event), "YAML takes a value that starts with ! for a tag");
        }
    }

    private Yaml collection(CollectionStartEvent start, int depth) {
        refuseTag(start, start.getTag());
        List<Yaml> items = new ArrayList<>();
        Event event = events.next();
        while (event instanceof NodeEvent) {
            items.add(node(event, depth + 1, start.isFlow()));
            event = events.next();
        }
        Position position = file.at(start(start));
        int end = start.isFlow()
                ? offset(event.getEndMark())
                : items.get(items.size() - 1).end();
        return start.getEventId() == Event.ID.SequenceStart
                ? new Yaml.Sequence(position, end, items)
                : new Yaml.Mapping(position, end, entries(items));
    }

    private List<Yaml.Entry> entries(List<Yaml> items) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            if (!(items.get(i) instanceof Yaml.Scalar key)) {
                throw new SyntaxError(items.get(i).position().offset(), "a key must be text");
            }
            if (key.style() == Yaml.Style.PLAIN && key.text().equals("<<")) {
                throw new SyntaxError(
                        key.position().offset(),
                        "<< is a merge key, which YAML 1.2 does not have",
                        "write the entries out, or alias the whole mapping, as in fields: *base; a name that is << stands in quotes");
            }
            if (items.get(i + 1) instanceof Yaml.Scalar value) {
                Quotings.checkEscapes(key.text(), value);
            }
            Yaml.Entry first = entries.putIfAbsent(key.text(), new Yaml.Entry(key, items.get(i + 1)));
            if (first != null) {
                problems.error(
                        key.position(),
                        "the key '" + key.text() + "' is repeated",
                        "it is also on line " + first.key().position().line() + "; keep one, or use two nodes");
            }
        }
        return List.copyOf(entries.values());
    }

    private int start(Event event) {
        return offset(event.getStartMark());
    }

    private int offset(Optional<Mark> mark) {
        return offset(mark.map(Mark::getIndex).orElse(0));
    }

    private int offset(int codePoints) {
        return hasSurrogates ? file.text().offsetByCodePoints(0, codePoints) : codePoints;
    }
}
