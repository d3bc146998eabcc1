package dev.cannery.testkit.internal;

import dev.cannery.api.data.Column;
import java.util.List;
import java.util.stream.IntStream;

/** A table that a test gives to its node. */
public record Input(String name, List<Column> columns, List<String> rows) {
    Input withRows(List<String> other) {
        return new Input(name, columns, other);
    }

    List<String> origins() {
        return IntStream.rangeClosed(1, rows.size())
                .mapToObj(line -> name + ":" + line)
                .toList();
    }
}
