package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.internal.function.js.JsObject;
import dev.cannery.internal.function.js.Originals;
import dev.cannery.internal.function.js.Prototypes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and changes objects in the current {@link State}, and notes what that means for the input's columns. */
final class Heap {
    State state = new State();

    /** The states from which the enclosing {@code try} may be left. */
    final Deque<State> handlers = new ArrayDeque<>();

    /** The columns whose values, or whose presence, the script may see. */
    final Set<String> touched = new HashSet<>();

    /** The columns that may have been changed in place. */
    final Set<String> changed = new HashSet<>();

    /** The parts of the input that were given to code that is not followed, or written where they cannot be traced. */
    final Set<InputValue> escaped = new LinkedHashSet<>();

    /** The input columns that come of a clock or of chance themselves. */
    Set<String> unsteadyInputs = Set.of();

    /** The offset of the code being followed. */
    int offset;

    /** Grows with all that is learnt outside the state. */
    int escapes;

    /** Whether the current expression has met a value that comes of a clock or of chance. */
    boolean unsteady;

    /** Whether such a value steers the script. */
    boolean steered;

    private final Set<BlockScope.Closure> escapedClosures = new HashSet<>();

    AbstractValue record(Schema schema) {
        return AbstractValue.of(site(false, new InputValue(List.of(), Type.struct(schema.columns()))));
    }

    private AllocationSite site(boolean array, InputValue origin) {
        AllocationSite site = new AllocationSite(array, origin);
        Contents contents = Contents.EMPTY;
        if (origin.type().kind() == Kind.STRUCT) {
            for (Column field : origin.type().fields()) {
                contents = contents.with(
                        field.name(),
                        new Contents.Field(arrived(origin.below(field.name(), field.type())), field.type()));
            }
        } else {
            contents = contents.withRest(arrived(origin.below(
                    Originals.ANY,
                    array ? origin.type().element() : origin.type().value())));
        }
        state.sites.put(site, contents);
        return site;
    }

    private AbstractValue arrived(InputValue copy) {
        return copy.sorts().isEmpty()
                ? AbstractValue.of(copy, site(copy.type().kind() == Kind.ARRAY, copy))
                : AbstractValue.of(copy);
    }

    AbstractValue object() {
        return make(false, Contents.EMPTY);
    }

    AbstractValue array(AbstractValue elements) {
        return make(true, Contents.EMPTY.withRest(elements));
    }

    AbstractValue array(List<AbstractValue> tuple) {
        return make(true, new Contents(Map.of(), AbstractValue.union(tuple), List.copyOf(tuple)));
    }

    private AbstractValue make(boolean array, Contents contents) {
        AllocationSite site = new AllocationSite(array, null);
        state.sites.put(site, contents);
        return AbstractValue.of(site);
    }

    void assign(BlockScope.Variable variable, AbstractValue value) {
        state.variables.put(variable, value);
        if (variable.captured) {
            escape(value);
        }
        handlers.forEach(handler -> handler.add(state));
    }

    AbstractValue read(AbstractValue owner, AbstractValue key) {
        AbstractValue value = key.keys()
                .map(keys -> AbstractValue.union(
                        keys.stream().map(name -> read(owner, name)).toList()))
                .orElseGet(() -> values(owner).or(ValueKind.UNDEFINED));
        touch(value);
        return value;
    }

    private AbstractValue read(AbstractValue owner, String key) {
        AbstractValue value = key.equals("length") && owner.isVague() ? AbstractValue.NUMBER : vaguePart(owner, key);
        long index = JsObject.index(key);
        if (owner.sorts().contains(ValueKind.STRING)) {
            value = value.or(
                    key.equals("length")
                            ? AbstractValue.NUMBER
                            : index >= 0 ? AbstractValue.STRING.or(ValueKind.UNDEFINED) : inherited("String", key));
        }
        if (!Collections.disjoint(
                owner.sorts(),
                Set.of(ValueKind.BOOLEAN, ValueKind.NUMBER, ValueKind.BIGINT, ValueKind.DATE, ValueKind.REGEX))) {
            value = value.or(
                    owner.has(ValueKind.REGEX) || owner.has(ValueKind.DATE)
                            ? AbstractValue.UNKNOWN
                            : inherited("Number", key));
        }
        for (AllocationSite site : owner.all(AllocationSite.class)) {
            Contents contents = state.of(site);
            List<AbstractValue> tuple = contents.tuple();
            AbstractValue own = contents.field(key).shape();
            if (site.array && key.equals("length")) {
                own = AbstractValue.NUMBER;
            } else if (site.array && index >= 0) {
                own = tuple != null && index < tuple.size()
                        ? tuple.get((int) index)
                        : contents.rest().or(ValueKind.UNDEFINED);
            } else if (own.has(ValueKind.ABSENT)) {
                own = own.only(option -> option != ValueKind.ABSENT)
                        .or(inherited(site.array ? "Array" : "Object", key));
                own = site.escaped ? own.or(ValueKind.UNKNOWN) : own;
            }
            value = value.or(doubted(
                    site,
                    site.array || (site.isMap() && contents.fields().containsKey(key))
                            ? own
                            : own.or(contents.rest())));
        }
        return owner.all(BlockScope.Closure.class).isEmpty() ? value : value.or(ValueKind.UNKNOWN);
    }

    private static AbstractValue inherited(String owner, String key) {
        return Prototypes.has(owner, key) ? AbstractValue.UNKNOWN : AbstractValue.UNDEFINED;
    }

    /** A part of a value that has no site. */
    private static AbstractValue vaguePart(AbstractValue owner, String key) {
        AbstractValue part = owner.only(option -> option == ValueKind.DATA || option == ValueKind.UNKNOWN);
        for (InputValue copy : owner.all(InputValue.class)) {
            if (copy.type().kind() == Kind.JSON) {
                part = part.or(AbstractValue.of(copy.below(key, Type.JSON)));
            }
        }
        return part;
    }

    private static AbstractValue doubted(AllocationSite site, AbstractValue value) {
        return !site.escaped ? value : value.or(site.origin == null ? ValueKind.UNKNOWN : ValueKind.DOUBT);
    }

    /** Any element, character or property. */
    AbstractValue values(AbstractValue owner) {
        AbstractValue value = owner.sorts().contains(ValueKind.STRING) ? AbstractValue.STRING : AbstractValue.NOTHING;
        for (AllocationSite site : owner.all(AllocationSite.class)) {
            value = value.or(doubted(site, state.of(site).everything().only(option -> option != ValueKind.ABSENT)));
        }
        touch(value);
        return value.or(vaguePart(owner, Originals.ANY));
    }

    /** What the value holds, if it is surely one object that nothing else may have changed. */
    private Optional<Contents> sole(AbstractValue value, boolean array) {
        List<AllocationSite> sites = value.all(AllocationSite.class);
        boolean sole = sites.size() == 1 && value.sorts().isEmpty() && !value.has(ValueKind.DOUBT);
        return sole && sites.get(0).array == array && !sites.get(0).escaped
                ? Optional.of(state.of(sites.get(0)))
                : Optional.empty();
    }

    Optional<List<AbstractValue>> tuple(AbstractValue array) {
        return sole(array, true).map(Contents::tuple);
    }

    /** An object's keys, if they are known exactly. */
    Optional<List<String>> keys(AbstractValue object) {
        observe(object);
        return sole(object, false)
                .filter(contents -> contents.rest().equals(AbstractValue.NOTHING)
                        && !contents.everything().has(ValueKind.ABSENT))
                .map(contents -> {
                    JsObject ordered = new JsObject();
                    contents.fields().keySet().forEach(key -> ordered.put(key, null));
                    return ordered.keys();
                });
    }

    /** Sets a property, or with {@link ValueKind#ABSENT} deletes it. */
    void write(AbstractValue owner, AbstractValue key, AbstractValue value) {
        List<AllocationSite> sites = owner.all(AllocationSite.class);
        for (AllocationSite site : sites) {
            Contents contents = state.of(site);
            if (site.array || site.isMap()) {
                contents = contents.withRest(
                        key.equals(AbstractValue.of("length")) && site.array ? AbstractValue.NOTHING : value);
            } else if (key.keys().isEmpty()) {
                contents = writeAnywhere(site, contents, value);
            } else {
                boolean sure = sites.size() == 1
                        && !site.isMany()
                        && !owner.isVague()
                        && !owner.has(ValueKind.DOUBT)
                        && key.options().size() == 1;
                for (String name : key.keys().orElseThrow()) {
                    Contents.Field field =
                            new Contents.Field(value, contents.field(name).declared());
                    contents = contents.with(
                            name, sure ? field : contents.field(name).or(field));
                }
            }
            state.sites.put(site, contents);
        }
        change(owner, value);
    }

    /** Such a write may hit any field. Each keeps its type, and is checked when it is stored. */
    private Contents writeAnywhere(AllocationSite site, Contents contents, AbstractValue value) {
        boolean deletes = value.has(ValueKind.ABSENT);
        Contents written = deletes ? contents : contents.withRest(value);
        for (String name : contents.fields().keySet()) {
            written = written.with(
                    name,
                    contents.field(name)
                            .or(new Contents.Field(AbstractValue.of(ValueKind.DOUBT, ValueKind.ABSENT), null)));
        }
        site.openAt = site.openAt < 0 && !deletes ? offset : site.openAt;
        escape(value);
        return written;
    }

    /** Notes that an object was changed, and may now hold a value. */
    void change(AbstractValue owner, AbstractValue value) {
        owner.all(InputValue.class).stream()
                .filter(copy -> copy.type().kind().isNested())
                .forEach(this::markChanged);
        owner.all(AllocationSite.class).stream()
                .map(site -> site.origin)
                .filter(Objects::nonNull)
                .forEach(this::markChanged);
        if (!owner.sorts().isEmpty()
                || !owner.all(BlockScope.Closure.class).isEmpty()
                || owner.all(AllocationSite.class).stream().anyMatch(site -> site.escaped)) {
            escape(value);
        }
        handlers.forEach(handler -> handler.add(state));
    }

    private void markChanged(InputValue copy) {
        copy.path().stream().limit(1).forEach(changed::add);
    }

    /** Copies a value's properties into an object, as a spread does. */
    void include(AllocationSite target, AbstractValue source) {
        List<AllocationSite> objects = source.all(AllocationSite.class).stream()
                .filter(site -> !site.array)
                .toList();
        Contents added = objects.stream().map(state::of).reduce(Contents::or).orElse(Contents.EMPTY);
        boolean unknown = source.isVague()
                || source.sorts().contains(ValueKind.STRING)
                || objects.size() < source.all(AllocationSite.class).size();
        added = source.mayBeNullish() || !source.sorts().isEmpty() ? added.or(Contents.EMPTY) : added;
        Contents contents = state.of(target);
        if (unknown || objects.stream().anyMatch(site -> site.openAt >= 0 || site.isMap())) {
            contents = writeAnywhere(target, contents, unknown ? values(source) : added.rest());
        }
        for (String name : added.fields().keySet()) {
            Contents.Field field = added.field(name);
            AbstractValue shape = objects.stream().anyMatch(site -> site.escaped)
                    ? field.shape().or(ValueKind.DOUBT)
                    : field.shape();
            shape = shape.has(ValueKind.ABSENT)
                    ? contents.field(name).shape().or(shape.only(option -> option != ValueKind.ABSENT))
                    : shape;
            contents = contents.with(
                    name,
                    new Contents.Field(shape, field.or(contents.field(name)).declared()));
        }
        state.sites.put(target, contents);
        change(AbstractValue.of(target), added.everything());
    }

    private void touch(AbstractValue value) {
        value.all(InputValue.class)
                .forEach(copy -> copy.path().stream().limit(1).forEach(touched::add));
        unsteady |= isUnsteady(value);
    }

    boolean isUnsteady(AbstractValue value) {
        return value.has(ValueKind.UNSTEADY)
                || value.all(InputValue.class).stream()
                        .flatMap(copy -> copy.path().stream().limit(1))
                        .anyMatch(unsteadyInputs::contains);
    }

    /** A value with everything that can be reached from it. */
    AbstractValue reachable(AbstractValue value) {
        AbstractValue all = value;
        for (int known = -1; known < all.options().size(); ) {
            known = all.options().size();
            all = all.or(AbstractValue.union(all.all(AllocationSite.class).stream()
                    .map(site -> state.of(site).everything())
                    .toList()));
        }
        return all;
    }

    /** Notes that code looks at all of a value, and leaves it as it is. */
    void observe(AbstractValue value) {
        touch(reachable(value));
    }

    /** Notes that code which is not followed may do anything with a value, from now on. */
    void escape(AbstractValue value) {
        AbstractValue all = reachable(value);
        touch(all);
        escaped.addAll(all.all(InputValue.class));
        all.all(InputValue.class).stream()
                .filter(copy -> copy.type().kind().isNested())
                .forEach(this::markChanged);
        for (AllocationSite site : all.all(AllocationSite.class)) {
            escapes += site.escaped ? 0 : 1;
            site.escaped = true;
            site.openAt = site.openAt < 0 ? offset : site.openAt;
        }
        all.all(BlockScope.Closure.class).stream()
                .filter(escapedClosures::add)
                .forEach(closure -> escape(closure.function(), closure.names()));
    }

    /** Notes that this code runs unfollowed, at any time from now on. */
    void escape(ScriptNode code, BlockScope names) {
        Set<String> assigned = code.assignedNames();
        boolean anything = code.all().anyMatch(node -> node.isName("eval"));
        steered |= anything || code.all().anyMatch(Globals::isUnsteady);
        Stream<String> mentioned = anything
                ? names.visible().stream()
                : code.all().filter(node -> node.is(NodeKind.NAME)).map(ScriptNode::text);
        mentioned.forEach(name -> names.find(name).ifPresent(variable -> {
            escapes += variable.captured ? 0 : 1;
            variable.captured = true;
            variable.assignedElsewhere |= anything || assigned.contains(name);
            escape(state.of(variable));
        }));
    }
}
