package dev.cannery.cdc.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.SqlType;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a table was when its rows were last read, as far as the pipeline uses it. The log's rows are decoded by it, and
 * while the table in the catalog continues it, the log has told all that happened.
 *
 * @param fields one for each of the pipeline's columns
 * @param key the names of the primary key's columns
 * @param needsOldRows whether the key of an old row is not enough
 * @param deferredKey whether two rows may share a key until their transaction ends
 * @param relations the names by which the log knows the table and its parts
 * @param facts whatever else the server compares
 */
public record Definition(
        List<Field> fields,
        List<String> key,
        boolean needsOldRows,
        boolean deferredKey,
        List<String> relations,
        Map<String, String> facts) {
    /**
     * A column.
     *
     * @param place its number in the catalog
     * @param detail what else the server needs to decode it
     */
    public record Field(String name, String spelling, int place, String detail) {
        public DatabaseColumn column(Dialect dialect) {
            SqlType declared = SqlType.parse(spelling);
            return new DatabaseColumn(name, declared, dialect.type(declared), DatabaseColumn.Filling.GIVEN);
        }
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Whether rows mean the same under both. */
    public boolean readsAs(Definition other) {
        return fields.equals(other.fields) && key.equals(other.key) && deferredKey == other.deferredKey;
    }

    /** One line, which {@link #parse} reads. */
    public String text() {
        return String.join(
                " ",
                words(fields.stream()
                        .flatMap(field -> Stream.of(field.name, field.spelling, "" + field.place, field.detail))),
                words(key.stream()),
                Boolean.toString(needsOldRows),
                Boolean.toString(deferredKey),
                words(relations.stream()),
                words(new TreeMap<>(facts)
                        .entrySet().stream().flatMap(fact -> Stream.of(fact.getKey(), fact.getValue()))));
    }

    public static Definition parse(String text) {
        String[] parts = text.split(" ", -1);
        List<Field> fields = new ArrayList<>();
        for (Iterator<String> word = words(parts[0]).iterator(); word.hasNext(); ) {
            fields.add(new Field(word.next(), word.next(), Integer.parseInt(word.next()), word.next()));
        }
        Map<String, String> facts = new TreeMap<>();
        for (Iterator<String> word = words(parts[5]).iterator(); word.hasNext(); ) {
            facts.put(word.next(), word.next());
        }
        return new Definition(
                fields,
                words(parts[1]),
                Boolean.parseBoolean(parts[2]),
                Boolean.parseBoolean(parts[3]),
                words(parts[4]),
                facts);
    }

    private static String words(Stream<String> words) {
        return words.map(word -> "," + URLEncoder.encode(word, UTF_8)).collect(joining());
    }

    private static List<String> words(String text) {
        return Stream.of(text.split(",", -1))
                .skip(1)
                .map(word -> URLDecoder.decode(word, UTF_8))
                .toList();
    }
}
