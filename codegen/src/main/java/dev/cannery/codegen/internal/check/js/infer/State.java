package dev.cannery.codegen.internal.check.js.infer;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables and objects at one point of a script. */
final class State {
    final Map<BlockScope.Variable, AbstractValue> variables = new LinkedHashMap<>();
    final Map<AllocationSite, Contents> sites = new LinkedHashMap<>();

    /** Whether any way leads here. */
    boolean reached;

    State copy() {
        State copy = new State();
        copy.add(this);
        return copy;
    }

    /** Takes in another way to this point. */
    void add(State other) {
        if (other.reached) {
            if (!reached) {
                variables.clear();
                sites.clear();
            }
            other.variables.forEach((variable, shape) -> variables.merge(variable, shape, AbstractValue::or));
            other.sites.forEach((site, contents) -> sites.merge(site, contents, Contents::or));
            reached = true;
        }
    }

    AbstractValue of(BlockScope.Variable variable) {
        return variables.getOrDefault(variable, AbstractValue.NOTHING);
    }

    Contents of(AllocationSite site) {
        return sites.getOrDefault(site, Contents.EMPTY);
    }

    List<BlockScope.Closure> closures() {
        return AbstractValue.union(variables.values()).all(BlockScope.Closure.class);
    }

    /** Whether a turn of a loop, which led from {@code earlier} to this state, taught nothing about what outlives it. */
    boolean saysNoMoreThan(State earlier, State entry) {
        return entry.variables.keySet().stream().allMatch(variable -> digest(of(variable), entry, 0)
                        .equals(earlier.digest(earlier.of(variable), entry, 0)))
                && entry.sites.keySet().stream().allMatch(site -> digest(of(site), entry, 0)
                        .equals(earlier.digest(earlier.of(site), entry, 0)));
    }

    /** Each turn makes sites of its own, so these count by what they hold. */
    private Set<Object> digest(AbstractValue shape, State entry, int depth) {
        Set<Object> digest = new HashSet<>();
        for (Object option : shape.options()) {
            if (option instanceof AllocationSite site && !entry.sites.containsKey(site)) {
                digest.add(depth < 3 ? digest(of(site), entry, depth + 1) : ValueKind.UNKNOWN);
            } else {
                digest.add(option instanceof BlockScope.Closure closure ? closure.function() : option);
            }
        }
        return digest;
    }

    private List<Object> digest(Contents contents, State entry, int depth) {
        Map<String, Object> fields = new HashMap<>();
        contents.fields().forEach((key, field) -> fields.put(key, digest(field.shape(), entry, depth)));
        return List.of(fields, digest(contents.rest(), entry, depth), contents.tuple() == null);
    }
}
