package dev.cannery.codegen.internal.read.yaml;

import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.internal.run.MessageText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A node of a YAML document. Scalars stay text: what they mean is up to the option that they are given to. */
public sealed interface Yaml {
    Position position();

    /** The offset just after the node's last character. */
    int end();

    /** A few words for a message: "a list". */
    String describe();

    /** How a scalar was written. */
    enum Style {
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        BLOCK
    }

    record Scalar(Position position, int end, String text, Style style) implements Yaml {
        public boolean isNull() {
            return style == Style.PLAIN
                    && List.of("", "~", "null", "Null", "NULL").contains(text);
        }

        /** Where a character of the text stands in the file, past any quotes, escapes, indentation and folding. */
        public Position positionOf(int offset) {
            return ScalarOffsets.locate(this, offset);
        }

        @Override
        public String describe() {
            return text.isEmpty() && isNull() ? "nothing" : MessageText.quote(text);
        }
    }

    record Sequence(Position position, int end, List<Yaml> items) implements Yaml {
        @Override
        public String describe() {
            return "a list";
        }
    }

    record Mapping(Position position, int end, List<Entry> entries) implements Yaml {
        public Optional<Entry> entry(String key) {
            return entries.stream()
                    .filter(entry -> entry.key().text().equals(key))
                    .findFirst();
        }

        /** The same mapping with only some of its entries. */
        public Mapping only(Predicate<String> keys) {
            return new Mapping(
                    position,
                    end,
                    entries.stream()
                            .filter(entry -> keys.test(entry.key().text()))
                            .toList());
        }

        @Override
        public String describe() {
            return "a mapping";
        }
    }

    record Entry(Scalar key, Yaml value) {}
}
