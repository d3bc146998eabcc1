package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.internal.function.js.JsonFunctions;
import dev.cannery.internal.function.js.Members;
import dev.cannery.internal.function.js.Originals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a script makes of a table.
 *
 * @param touched the input columns that the script must be given; it cannot tell that the others are missing
 * @param fansOut whether it may return an array
 * @param decides whether it may give anything else than one row
 * @param steered whether a clock or chance may decide what it does
 * @param indexedWrites the members with a computed key that are written or deleted, and may be an array's elements
 */
public record Outline(
        List<Output> columns,
        List<Column> touched,
        boolean fansOut,
        boolean decides,
        boolean steered,
        Set<ScriptNode> indexedWrites) {
    /**
     * An output column.
     *
     * @param copied the input column whose value it always has, if there is one
     * @param origins the places of the input whose exact values it may hold, though a script cannot
     * @param unsteady whether its value may come of a clock or of chance
     * @param onlyText whether it is text by inference alone, so that a number for it is a surprise
     */
    public record Output(
            String name,
            Type type,
            Optional<Column> copied,
            List<Originals.Place> origins,
            boolean unsteady,
            boolean onlyText) {
        boolean isCarried() {
            return copied.filter(column -> column.type().equals(type)).isPresent();
        }

        public String originsAsJson() {
            return json(origins.stream().map(place -> Members.array(keys(place.from()), keys(place.to()))));
        }

        private static @Nullable Object keys(@Nullable List<String> path) {
            return path == null ? null : Members.array(path.toArray());
        }
    }

    /** Describes the output, and gives the columns that are to be written. */
    public List<Column> describe(Table input, OutputTable table) {
        List<Column> written = new ArrayList<>();
        table.clear();
        for (Output column : columns) {
            if (column.isCarried()) {
                table.carry(column.name(), column.copied().orElseThrow());
            } else {
                written.add(table.set(
                        column.name(), column.type(), column.copied().stream().toArray(Column[]::new)));
            }
        }
        List<String> key =
                input.key().stream().flatMap(name -> heir(name).stream()).toList();
        table.key(fansOut || key.size() < input.key().size() ? List.of() : key);
        return written;
    }

    /** A key's column lives on in a copy, or else in a column of its name that is not another's copy. */
    private Optional<String> heir(String name) {
        List<String> copies = columns.stream()
                .filter(column -> column.copied().map(Column::name).equals(Optional.of(name)))
                .map(Output::name)
                .toList();
        return copies.contains(name)
                ? Optional.of(name)
                : columns.stream()
                        .filter(column ->
                                column.name().equals(name) && column.copied().isEmpty())
                        .map(Output::name)
                        .filter(changed -> copies.isEmpty())
                        .findFirst()
                        .or(() -> copies.stream().findFirst());
    }

    public Output column(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The columns whose values may come of a clock or of chance. */
    public Set<String> unsteadyColumns() {
        return columns.stream()
                .filter(column -> steered || column.unsteady())
                .map(Output::name)
                .collect(Collectors.toSet());
    }

    /** The columns that take {@linkplain Output#onlyText only text}. */
    public List<String> textColumns() {
        return columns.stream().filter(Output::onlyText).map(Output::name).toList();
    }

    public String namesAsJson() {
        return json(columns.stream().map(Output::name));
    }

    /** The origins of each written column that has any. */
    public Map<String, String> originsAsJson() {
        Map<String, String> origins = new LinkedHashMap<>();
        columns.stream()
                .filter(column -> !column.origins().isEmpty())
                .forEach(column -> origins.put(column.name(), column.originsAsJson()));
        return origins;
    }

    private static String json(Stream<?> elements) {
        return (String) JsonFunctions.stringify(Members.array(elements.toArray()));
    }
}
