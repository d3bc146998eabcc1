package dev.cannery.internal.js;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.json.JsonValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value that comes back unchanged its exact original: a decimal's digits beyond a double's, or JSON as it was
 * written. The build says from which places of the input row an output column may be copied; here the value is looked
 * for in those places. So the answer depends on the row and the script's result alone, and not on what ran the script.
 */
public final class Originals {
    /** In a path, any element or key. */
    public static final String ANY = "*";

    /** Paths that start with a column's name. */
    public record Places(List<List<String>> paths) {}

    /** A script's value, with the JSON text of the original, which was of this type. */
    record Exact(@Nullable Object value, String json, Type type) {}

    private final List<List<String>> places;
    private final List<String> path = new ArrayList<>();

    /** The originals that stand at the places: by their value if they are numbers, and else by their look. */
    private final Map<Object, Map<String, Exact>> wholes = new HashMap<>();

    /** The spellings of the numbers at or below the places, by value and then by path from the place. */
    private final Map<Double, Map<List<String>, Set<String>>> numbers = new HashMap<>();

    private Originals(List<List<String>> places) {
        this.places = places;
    }

    /** Reads places from a JSON array of arrays of keys. */
    @Once
    public static Places places(String json) {
        List<List<String>> paths = new ArrayList<>();
        for (Object path : Iterations.array(JsonFunctions.parse(json)).elements) {
            paths.add(Iterations.array(path).elements.stream()
                    .map(Coercions::text)
                    .toList());
        }
        return new Places(paths);
    }

    public static Object at(Places places) {
        return new Originals(places.paths());
    }

    /** Takes note of a column of the input row, and returns the originals. */
    public static Object include(Object originals, String column, @Nullable Cell cell) {
        if (cell != null) {
            ((Originals) originals).visit(column, cell);
        }
        return originals;
    }

    /** The value for {@link Stores#store}, with originals in the place of what is unchanged. */
    public static @Nullable Object restore(Object given, @Nullable Object value) {
        Originals originals = (Originals) given;
        Object restored = originals.restoreNumbers(value, new ArrayList<>(), originals.whole(value) == null);
        Exact whole = originals.whole(value);
        return whole == null
                ? restored
                : new Exact(value instanceof Double ? value : restored, whole.json(), whole.type());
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
                visit(ANY, array.get(i));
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
        for (List<String> place : places) {
            if (isWithin(place) && value instanceof Double number) {
                numbers.computeIfAbsent(number, unused -> new LinkedHashMap<>())
                        .computeIfAbsent(
                                List.copyOf(path.subList(place.size(), path.size())), unused -> new LinkedHashSet<>())
                        .add(json);
            }
        }
        if (isAtPlace()) {
            wholes.computeIfAbsent(value instanceof Double ? value : JsonOutput.key(value), unused -> new HashMap<>())
                    .putIfAbsent(json, new Exact(value, json, type));
        }
    }

    private boolean isAtPlace() {
        for (List<String> place : places) {
            if (place.size() == path.size() && isWithin(place)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWithin(List<String> place) {
        boolean within = place.size() <= path.size();
        for (int i = 0; within && i < place.size(); i++) {
            within = place.get(i).equals(path.get(i))
                    || place.get(i).equals(ANY)
                    || path.get(i).equals(ANY);
        }
        return within;
    }

    /** If {@code strict}, a number that could be either of two originals is a bad row. */
    private @Nullable Object restoreNumbers(@Nullable Object value, List<String> at, boolean strict) {
        if (value instanceof Double number) {
            return restoreNumber(number, at, strict);
        } else if (value instanceof JsArray array) {
            JsArray restored = new JsArray();
            at.add(ANY);
            for (Object element : array.elements) {
                restored.elements.add(restoreNumbers(element, at, strict));
            }
            at.remove(at.size() - 1);
            return restored;
        } else if (value instanceof JsObject object && value.getClass() == JsObject.class) {
            JsObject restored = new JsObject();
            for (String key : object.keys()) {
                at.add(key);
                restored.put(key, restoreNumbers(object.get(key), at, strict));
                at.remove(at.size() - 1);
            }
            return restored;
        }
        return value;
    }

    private Object restoreNumber(Double number, List<String> at, boolean strict) {
        Map<List<String>, Set<String>> byPath = numbers.getOrDefault(number, Map.of());
        Set<String> inPlace = byPath.get(at);
        Map<Object, String> byMagnitude = new HashMap<>();
        for (Set<String> spellings : inPlace == null ? byPath.values() : List.of(inPlace)) {
            for (String spelling : spellings) {
                byMagnitude.putIfAbsent(Objects.requireNonNullElse(magnitude(spelling), spelling), spelling);
            }
        }
        if (byMagnitude.size() > 1 && strict) {
            throw new BadRowException(
                    "the script's number may be any of several that differ only beyond a double's digits",
                    String.join(", ", new TreeSet<>(byMagnitude.values())));
        }
        // A number that has moved, or is new, takes another's spelling only if digits are at stake.
        boolean plain = inPlace == null
                && Double.isFinite(number)
                && byMagnitude.containsKey(magnitude(Coercions.text(number)));
        return plain || byMagnitude.size() != 1
                ? number
                : new Exact(number, byMagnitude.values().iterator().next(), Type.JSON);
    }

    /** A numeral's value without trailing zeros, or null if its exponent is beyond any column's. */
    static @Nullable BigDecimal magnitude(String numeral) {
        int exponent = Math.max(numeral.indexOf('e'), numeral.indexOf('E'));
        return exponent >= 0 && numeral.length() - exponent > 5 ? null : new BigDecimal(numeral).stripTrailingZeros();
    }
}
