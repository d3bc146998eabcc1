package dev.cannery.internal.function.js;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.value.json.JsonValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value that comes back unchanged its exact original: a decimal's digits beyond a double's, or JSON as it was
 * written. The build says from which places of the input row an output column may be copied; here the value is looked
 * for in those places. So the answer depends on the row and the script's result alone, and not on what ran the script.
 */
public final class Originals {
    /** In a path, any element or key. */
    public static final String ANY = "*";

    private static final String PARAM = "\0params.";

    /**
     * A part of the input that an output column may hold.
     *
     * @param from its path, which starts with a column's name or with {@link #ofParam}
     * @param to its path within the output column, or null if it may be anywhere there
     */
    public record Place(List<String> from, @Nullable List<String> to) {}

    /** The places of one output column. */
    public record Places(List<Place> all) {}

    /** A script's value, with the JSON text of the original, which was of this type. */
    record Exact(@Nullable Object value, String json, Type type) {}

    private final List<Place> places;
    private final List<String> path = new ArrayList<>();

    /** The originals that stand at the places: by their value if they are numbers, and else by their look. */
    private final Map<Object, Map<String, Exact>> wholes = new HashMap<>();

    private final Spellings numbers = new Spellings();

    private Originals(List<Place> places) {
        this.places = places;
    }

    /** What a path starts with in the place of a column's name, if it leads into a param. */
    public static String ofParam(String name) {
        return PARAM + name;
    }

    /** The param that the start of a path stands for, if it is one. */
    public static Optional<String> param(String start) {
        return start.startsWith(PARAM) ? Optional.of(start.substring(PARAM.length())) : Optional.empty();
    }

    /** Reads places from a JSON array of pairs of arrays of keys. */
    @Once
    public static Places places(String json) {
        List<Place> places = new ArrayList<>();
        for (Object place : Iterations.array(JsonFunctions.parse(json)).elements) {
            JsArray pair = Iterations.array(place);
            places.add(new Place(keys(pair.at(0)), pair.at(1) == null ? null : keys(pair.at(1))));
        }
        return new Places(places);
    }

    private static List<String> keys(@Nullable Object path) {
        return Iterations.array(path).elements.stream().map(Coercions::text).toList();
    }

    public static Object at(Places places) {
        return new Originals(places.all());
    }

    /** Takes note of a param or a column of the input row, and returns the originals. */
    public static Object include(Object originals, String column, @Nullable Cell cell) {
        if (cell != null) {
            ((Originals) originals).visit(column, cell);
        }
        return originals;
    }

    /** The value for {@link CellStores#store}, with originals in the place of what is unchanged. */
    public static @Nullable Object restore(Object given, @Nullable Object value) {
        return ((Originals) given).restore(value, new ArrayList<>(), true);
    }

    /** If {@code strict}, a number that could be either of two originals is a bad row. */
    private @Nullable Object restore(@Nullable Object value, List<String> at, boolean strict) {
        Exact whole = at.isEmpty() || (value instanceof JsObject && isTarget(at)) ? whole(value) : null;
        Object restored = restoreParts(value, at, strict && whole == null);
        return whole == null
                ? restored
                : new Exact(value instanceof Double ? value : restored, whole.json(), whole.type());
    }

    private boolean isTarget(List<String> at) {
        for (Place place : places) {
            List<String> to = place.to();
            if (to != null && to.size() == at.size() && begins(at, to)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Exact whole(@Nullable Object value) {
        Map<String, Exact> found =
                wholes.getOrDefault(value instanceof Double ? value : JsonOutput.key(value), Map.of());
        return found.size() == 1 ? found.values().iterator().next() : null;
    }

    private void visit(String key, Cell cell) {
        if (cell.isNull()) {
            return;
        }
        enter(key);
        if (cell instanceof JsonCell json) {
            JsonInput.read(json.get(), true, this);
        } else {
            visitParts(cell);
            if (isAtPlace() || (cell.type().kind().isNumber() && wants(Views.of(cell)))) {
                add(Views.of(cell), JsonValues.format(cell), cell.type());
            }
        }
        leave();
    }

    private void visitParts(Cell cell) {
        if (cell instanceof ArrayCell array) {
            for (int i = 0; i < array.size(); i++) {
                visit(Integer.toString(i), array.get(i));
            }
        } else if (cell instanceof MapCell map) {
            for (int i = 0; i < map.size(); i++) {
                visit(Views.text(map.key(i)), map.value(i));
            }
        } else if (cell instanceof StructCell struct) {
            for (int i = 0; i < struct.size(); i++) {
                visit(cell.type().fields().get(i).name(), struct.field(i));
            }
        }
    }

    void enter(String key) {
        path.add(key);
    }

    void leave() {
        path.remove(path.size() - 1);
    }

    /** Whether the value at the current path is worth an {@link #add}. */
    boolean wants(@Nullable Object value) {
        return value instanceof Double || (value != null && isAtPlace());
    }

    void add(@Nullable Object value, String json, Type type) {
        if (value instanceof Double && json.startsWith("\"")) { // NaN and the infinities lose nothing.
            return;
        }
        for (Place place : places) {
            if (value instanceof Double number && begins(path, place.from())) {
                numbers.add(number, json, place, path);
            }
        }
        if (isAtPlace()) {
            wholes.computeIfAbsent(value instanceof Double ? value : JsonOutput.key(value), unused -> new HashMap<>())
                    .putIfAbsent(json, new Exact(value, json, type));
        }
    }

    private boolean isAtPlace() {
        for (Place place : places) {
            if (place.from().size() == path.size() && begins(path, place.from())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a path begins with the keys of a pattern. */
    static boolean begins(List<String> path, List<String> pattern) {
        boolean begins = pattern.size() <= path.size();
        for (int i = 0; begins && i < pattern.size(); i++) {
            begins = pattern.get(i).equals(path.get(i)) || pattern.get(i).equals(ANY);
        }
        return begins;
    }

    private @Nullable Object restoreParts(@Nullable Object value, List<String> at, boolean strict) {
        if (value instanceof Double number) {
            return numbers.restore(number, at, strict);
        } else if (value instanceof JsArray array) {
            JsArray restored = new JsArray();
            for (Object element : array.elements) {
                at.add(Integer.toString(restored.elements.size()));
                restored.elements.add(restore(element, at, strict));
                at.remove(at.size() - 1);
            }
            return restored;
        } else if (value instanceof JsObject object && value.getClass() == JsObject.class) {
            JsObject restored = new JsObject();
            for (String key : object.keys()) {
                at.add(key);
                restored.put(key, restore(object.get(key), at, strict));
                at.remove(at.size() - 1);
            }
            return restored;
        }
        return value;
    }

    /** A numeral's value without trailing zeros, or null if its exponent is beyond any column's. */
    static @Nullable BigDecimal magnitude(String numeral) {
        int exponent = Math.max(numeral.indexOf('e'), numeral.indexOf('E'));
        return exponent >= 0 && numeral.length() - exponent > 5 ? null : new BigDecimal(numeral).stripTrailingZeros();
    }
}
