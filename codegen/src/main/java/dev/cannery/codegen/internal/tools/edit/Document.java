package dev.cannery.codegen.internal.tools.edit;

import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.yaml.Quotes;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.read.yaml.YamlParser;
import dev.cannery.codegen.internal.tools.edit.Data.Member;
import dev.cannery.codegen.internal.tools.edit.Piece.Slot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A text that parses, and the single changes to it. Each is read back before it counts, so that none alters more than
 * it was meant to.
 */
record Document(String text, Yaml tree, Piece root) {
    static Optional<Document> parse(String text) {
        Problems problems = new Problems();
        return YamlParser.parse(new SourceFile(Path.of(""), text), problems)
                .filter(tree -> !problems.hasErrors())
                .map(tree -> new Document(text, tree, PieceReader.read(text)));
    }

    /** The node at a path, through any aliases. */
    Optional<Yaml> node(List<?> path) {
        Optional<Yaml> node = Optional.of(tree);
        for (Object step : path) {
            node = node.flatMap(parent -> child(parent, step));
        }
        return node;
    }

    private static Optional<Yaml> child(Yaml parent, Object step) {
        if (step instanceof Integer index) {
            return parent instanceof Yaml.Sequence list
                            && index >= 0
                            && index < list.items().size()
                    ? Optional.of(list.items().get(index))
                    : Optional.empty();
        }
        return parent instanceof Yaml.Mapping mapping
                ? mapping.entry(step.toString()).map(Yaml.Entry::value)
                : Optional.empty();
    }

    Piece piece(List<?> path) {
        return root.find(path).orElseThrow(() -> new EditException("there is nothing at " + path));
    }

    Document replace(List<?> path, @Nullable Object value) {
        if (path.isEmpty()) {
            String written =
                    value instanceof Map<?, ?> map ? YamlWriter.document(map).strip() : YamlWriter.flow(value);
            Splice splice = root.start() < root.end()
                    ? new Splice(root.start(), root.end(), written)
                    : Splice.at(
                            text.length(), (TextLines.column(text, text.length()) > 0 ? "\n" : "") + written + "\n");
            return first(List.of(splice), path, Data.comparable(value));
        }
        List<?> parent = path.subList(0, path.size() - 1);
        int index = piece(parent).indexOf(path.get(path.size() - 1));
        Slot slot = piece(parent).slots().get(index);
        return change(
                parent,
                splices(parent).replace(slot, value),
                members -> members.set(index, new Member(slot.key(), Data.comparable(value))));
    }

    /** Adds an entry, or with the empty key an item. */
    Document insert(List<?> path, int index, String key, @Nullable Object value) {
        if (piece(path).slots().isEmpty()) {
            return replace(
                    path,
                    piece(path).isMapping() ? Collections.singletonMap(key, value) : Collections.singletonList(value));
        }
        return change(
                path,
                splices(path).insert(index, key, value),
                members -> members.add(index, new Member(key, Data.comparable(value))));
    }

    Document remove(List<?> path, int index) {
        if (piece(path).slots().size() == 1) {
            return replace(path, piece(path).isMapping() ? Map.of() : List.of());
        }
        return change(path, splices(path).remove(index), members -> members.remove(index));
    }

    Document rename(List<?> path, int index, String key) {
        Slot slot = piece(path).slots().get(index);
        return change(
                path,
                List.of(new Splice(slot.start(), slot.keyEnd(), Quotes.inFlow(key))),
                members -> members.set(index, new Member(key, slot.value().data())));
    }

    private Splices splices(List<?> path) {
        return Splices.of(text, piece(path));
    }

    private Document change(List<?> path, List<Splice> splices, Consumer<List<Member>> effect) {
        List<Member> members = new ArrayList<>(piece(path).members());
        effect.accept(members);
        return first(splices, path, new Data.Collection(piece(path).isMapping(), members));
    }

    private Document first(List<Splice> splices, List<?> path, @Nullable Object intended) {
        for (Splice splice : splices) {
            Optional<Document> edited = parse(splice.applyTo(text));
            if (edited.flatMap(document -> document.root().find(path))
                    .filter(piece -> Objects.equals(piece.data(), intended))
                    .isPresent()) {
                return edited.orElseThrow();
            }
        }
        int line = new SourceFile(Path.of(""), text).at(splices.get(0).from()).line();
        throw new EditException("line " + line + " cannot be changed so without changing something else,"
                + " such as an alias that refers to it; make this edit in the text");
    }
}
