package dev.cannery.internal.function.js;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** How the numbers of an input row were written, and which of them a number in a script's result stands for. */
final class Spellings {
    /** Beyond so many equal numbers only new spellings are kept, or a long array of zeros would take quadratic time. */
    private static final int MOST_ALIKE = 64;

    /** A number that was found at a path, at or below a place. */
    private record Found(Originals.Place place, List<String> path, String json) {
        List<String> below() {
            return path.subList(place.from().size(), path.size());
        }

        /** Whether it stands as far within its place as this path does within the output column. */
        boolean staysAt(List<String> at) {
            return isAlike(below(), at);
        }

        /** Whether the build saw its place copied so that it would come to this path. */
        boolean movesTo(List<String> at) {
            List<String> to = place.to();
            return to != null
                    && to.size() <= at.size()
                    && Originals.begins(at, to)
                    && isAlike(below(), at.subList(to.size(), at.size()));
        }

        /** Of several spellings of one value, the likeliest has the highest rank. */
        int rank(List<String> at) {
            boolean sameKey = !at.isEmpty() && path.get(path.size() - 1).equals(at.get(at.size() - 1));
            return (movesTo(at) ? 8 : 0)
                    + (staysAt(at) ? 4 : 0)
                    + (indexes(path).equals(indexes(at)) ? 2 : 0)
                    + (sameKey ? 1 : 0);
        }
    }

    /** Where each value was found. */
    private final Map<Double, List<Found>> numbers = new HashMap<>();

    void add(Double number, String json, Originals.Place place, List<String> path) {
        List<Found> same = numbers.computeIfAbsent(number, unused -> new ArrayList<>());
        if (same.size() < MOST_ALIKE
                || same.stream()
                        .noneMatch(found ->
                                found.json.equals(json) && found.place.equals(place) && isAlike(found.path, path))) {
            same.add(new Found(place, List.copyOf(path), json));
        }
    }

    /** The original of a number at a path of the result. If {@code strict}, doubt between two values is a bad row. */
    Object restore(Double number, List<String> at, boolean strict) {
        List<Found> candidates = numbers.getOrDefault(number, List.of());
        if (candidates.stream()
                .anyMatch(found -> found.staysAt(at) && !found.below().isEmpty())) {
            candidates = candidates.stream()
                    .filter(found -> found.staysAt(at)
                            || found.movesTo(at)
                            || (found.place.to() == null && found.below().isEmpty()))
                    .toList();
        }
        Map<Object, String> byMagnitude = new HashMap<>();
        Found best = null;
        for (Found found : candidates) {
            byMagnitude.putIfAbsent(
                    Objects.requireNonNullElse(Originals.magnitude(found.json), found.json), found.json);
            best = best == null || found.rank(at) > best.rank(at) ? found : best;
        }
        if (byMagnitude.size() > 1 && strict) {
            throw new BadRowException(
                    "the script's number may be any of several that differ only beyond a double's digits",
                    String.join(", ", new TreeSet<>(byMagnitude.values())));
        }
        if (best == null || byMagnitude.size() > 1) {
            return number;
        }
        // A number that no original can have become is new, and takes another's spelling only if digits are at stake.
        boolean isNew = candidates.stream().noneMatch(found -> found.place.to() == null || found.movesTo(at));
        return isNew && Double.isFinite(number) && byMagnitude.containsKey(Originals.magnitude(Coercions.text(number)))
                ? number
                : new Originals.Exact(number, best.json, Type.JSON);
    }

    /** Whether two paths differ only in their indexes. */
    private static boolean isAlike(List<String> one, List<String> other) {
        boolean alike = one.size() == other.size();
        for (int i = 0; alike && i < one.size(); i++) {
            alike = one.get(i).equals(other.get(i))
                    || (JsObject.index(one.get(i)) >= 0 && JsObject.index(other.get(i)) >= 0);
        }
        return alike;
    }

    private static List<String> indexes(List<String> path) {
        return path.stream().filter(key -> JsObject.index(key) >= 0).toList();
    }
}
