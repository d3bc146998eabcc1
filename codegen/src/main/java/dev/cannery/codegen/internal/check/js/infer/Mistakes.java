package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Scope;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.internal.function.js.Prototypes;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Suspect places of a script. One is a mistake only if it was wrong each time that it was reached. */
final class Mistakes {
    /** With no hint, the message is the name of a column that the input lacks. */
    private record Mistake(
            int offset, String message, @Nullable String hint) {}

    private final Map<ScriptNode, Mistake> suspected = new LinkedHashMap<>();
    private final Set<ScriptNode> cleared = new HashSet<>();

    void add(ScriptNode place, String message, String hint) {
        suspected.putIfAbsent(place, new Mistake(place.offset(), message, hint));
    }

    /** Checks that an object can have a field. Only those of the input are held to that. */
    void checkField(ScriptNode place, AbstractValue owner, String name, State state) {
        List<AllocationSite> sites = owner.all(AllocationSite.class);
        boolean lacks = !sites.isEmpty()
                && owner.sorts().isEmpty()
                && !Prototypes.has("Object", name)
                && sites.stream()
                        .allMatch(site -> site.origin != null
                                && site.origin.type().kind() == Kind.STRUCT
                                && site.openAt < 0
                                && !state.of(site).fields().containsKey(name));
        if (!lacks) {
            cleared.add(place);
            return;
        }
        InputValue origin = Objects.requireNonNull(sites.get(0).origin);
        if (Schema.of(origin.type().fields()).indexOf(name) >= 0) {
            add(place, "the field '" + name + "' has been deleted by now", "read it before the delete");
        } else if (origin.path().isEmpty()
                && state.of(sites.get(0)).fields().size()
                        <= origin.type().fields().size()) {
            suspected.putIfAbsent(place, new Mistake(place.offset(), name, null));
        } else {
            String where = origin.path().isEmpty()
                    ? "the row"
                    : "'" + String.join(".", origin.path()).replace(".*", "[]") + "'";
            add(
                    place,
                    where + " has no field '" + name + "'",
                    Hints.choices(
                            name, "fields", state.of(sites.get(0)).fields().keySet()));
        }
    }

    /** Checks that a string, a number or an array has a method. */
    void checkMethod(ScriptNode place, String name, boolean found) {
        if (found) {
            cleared.add(place);
        } else {
            add(
                    place,
                    "this value has no method '" + name + "'",
                    "check the spelling and the value's type; dates and times arrive as text");
        }
    }

    /** Reports them, and says whether there were any. */
    boolean report(String source, Scope scope) {
        suspected.keySet().removeAll(cleared);
        for (Mistake mistake : suspected.values()) {
            if (mistake.hint() == null) {
                scope.noSuchColumn(source, mistake.offset(), mistake.message());
            } else {
                scope.error(source, mistake.offset(), mistake.message(), mistake.hint());
            }
        }
        return !suspected.isEmpty();
    }
}
