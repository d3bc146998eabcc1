package dev.cannery.codegen.internal.read.options;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.run.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an option may hold. Binding, the JSON Schema, the reference and forms all derive from this. */
public sealed interface OptionType {
    /** The options that are written as one scalar. */
    enum Simple implements OptionType {
        STRING(String.class, "text"),
        BOOLEAN(Boolean.class, "true or false"),
        INT(Integer.class, "a whole number"),
        LONG(Long.class, "a whole number"),
        DOUBLE(Double.class, "a number"),
        DURATION(Duration.class, "a duration, such as 500ms, 10s, 5m or 2h"),
        COLUMN(Column.class, "a column's name"),
        TYPE(Type.class, "a type"),
        SETTING(Setting.class, "text"),
        ANY(Object.class, "anything");

        final Class<?> javaClass;
        private final String description;

        Simple(Class<?> javaClass, String description) {
            this.javaClass = javaClass;
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /** An enum, by its constants' names in lower case. */
    record Choice(Map<String, Enum<?>> constants) implements OptionType {}

    /** An {@code Optional}, which is empty for YAML's null. */
    record Maybe(OptionType value) implements OptionType {}

    record ListOf(OptionType item) implements OptionType {}

    record MapOf(OptionType key, OptionType value) implements OptionType {}

    /** A record. */
    record Group(Class<?> record, List<Option> options) implements OptionType {
        /** The description of a record; throws {@link IllegalArgumentException} if it holds what no option may. */
        public static Group of(Class<?> record) {
            return OptionTypes.GROUPS.get(record);
        }

        public String doc() {
            Doc doc = record.getAnnotation(Doc.class);
            return doc == null ? "" : doc.value();
        }

        public List<String> keys() {
            return options.stream().map(Option::key).toList();
        }

        /** The option whose value may stand for the whole record. */
        public Optional<Option> shorthand() {
            return options.stream()
                    .filter(option -> option.has(Shorthand.class))
                    .findFirst();
        }

        /** Whether the shorthand is the only way to write the record. */
        public boolean isBare() {
            return options.size() == 1 && shorthand().isPresent();
        }
    }
}
