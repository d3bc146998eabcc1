package dev.cannery.codegen.internal.js.infer;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.internal.js.JsObject;
import dev.cannery.internal.js.Originals;
import dev.cannery.internal.js.Prototypes;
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
    final Set<Copy> escaped = new LinkedHashSet<>();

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

    private final Set<Names.Closure> escapedClosures = new HashSet<>();

    Shape record(Schema schema) {
        return Shape.of(site(false, new Copy(List.of(), Type.struct(schema.columns()))));
    }

    private Site site(boolean array, Copy origin) {
        Site site = new Site(array, origin);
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

    private Shape arrived(Copy copy) {
        return copy.sorts().isEmpty() ? Shape.of(copy, site(copy.type().kind() == Kind.ARRAY, copy)) : Shape.of(copy);
    }

    Shape object() {
        return make(false, Contents.EMPTY);
    }

    Shape array(Shape elements) {
        return make(true, Contents.EMPTY.withRest(elements));
    }

    Shape array(List<Shape> tuple) {
        return make(true, new Contents(Map.of(), Shape.union(tuple), List.copyOf(tuple)));
    }

    private Shape make(boolean array, Contents contents) {
        Site site = new Site(array, null);
        state.sites.put(site, contents);
        return Shape.of(site);
    }

    void assign(Names.Variable variable, Shape value) {
        state.variables.put(variable, value);
        if (variable.captured) {
            escape(value);
        }
        handlers.forEach(handler -> handler.add(state));
    }

    Shape read(Shape owner, Shape key) {
        Shape value = key.keys()
                .map(keys ->
                        Shape.union(keys.stream().map(name -> read(owner, name)).toList()))
                .orElseGet(() -> values(owner).or(Sort.UNDEFINED));
        touch(value);
        return value;
    }

    private Shape read(Shape owner, String key) {
        Shape value = key.equals("length") && owner.isVague() ? Shape.NUMBER : vaguePart(owner, key);
        long index = JsObject.index(key);
        if (owner.sorts().contains(Sort.STRING)) {
            value = value.or(
                    key.equals("length")
                            ? Shape.NUMBER
                            : index >= 0 ? Shape.STRING.or(Sort.UNDEFINED) : inherited("String", key));
        }
        if (!Collections.disjoint(
                owner.sorts(), Set.of(Sort.BOOLEAN, Sort.NUMBER, Sort.BIGINT, Sort.DATE, Sort.REGEX))) {
            value = value.or(owner.has(Sort.REGEX) || owner.has(Sort.DATE) ? Shape.UNKNOWN : inherited("Number", key));
        }
        for (Site site : owner.all(Site.class)) {
            Contents contents = state.of(site);
            List<Shape> tuple = contents.tuple();
            Shape own = contents.field(key).shape();
            if (site.array && key.equals("length")) {
                own = Shape.NUMBER;
            } else if (site.array && index >= 0) {
                own = tuple != null && index < tuple.size()
                        ? tuple.get((int) index)
                        : contents.rest().or(Sort.UNDEFINED);
            } else if (own.has(Sort.ABSENT)) {
                own = own.only(option -> option != Sort.ABSENT).or(inherited(site.array ? "Array" : "Object", key));
                own = site.escaped ? own.or(Sort.UNKNOWN) : own;
            }
            value = value.or(doubted(
                    site,
                    site.array || (site.isMap() && contents.fields().containsKey(key))
                            ? own
                            : own.or(contents.rest())));
        }
        return owner.all(Names.Closure.class).isEmpty() ? value : value.or(Sort.UNKNOWN);
    }

    private static Shape inherited(String owner, String key) {
        return Prototypes.has(owner, key) ? Shape.UNKNOWN : Shape.UNDEFINED;
    }

    /** A part of a value that has no site. */
    private static Shape vaguePart(Shape owner, String key) {
        Shape part = owner.only(option -> option == Sort.DATA || option == Sort.UNKNOWN);
        for (Copy copy : owner.all(Copy.class)) {
            if (copy.type().kind() == Kind.JSON) {
                part = part.or(Shape.of(copy.below(key, Type.JSON)));
            }
        }
        return part;
    }

    private static Shape doubted(Site site, Shape value) {
        return !site.escaped ? value : value.or(site.origin == null ? Sort.UNKNOWN : Sort.DOUBT);
    }

    /** Any element, character or property. */
    Shape values(Shape owner) {
        Shape value = owner.sorts().contains(Sort.STRING) ? Shape.STRING : Shape.NOTHING;
        for (Site site : owner.all(Site.class)) {
            value = value.or(doubted(site, state.of(site).everything().only(option -> option != Sort.ABSENT)));
        }
        touch(value);
        return value.or(vaguePart(owner, Originals.ANY));
    }

    /** What the value holds, if it is surely one object that nothing else may have changed. */
    private Optional<Contents> sole(Shape value, boolean array) {
        List<Site> sites = value.all(Site.class);
        boolean sole = sites.size() == 1 && value.sorts().isEmpty() && !value.has(Sort.DOUBT);
        return sole && sites.get(0).array == array && !sites.get(0).escaped
                ? Optional.of(state.of(sites.get(0)))
                : Optional.empty();
    }

    Optional<List<Shape>> tuple(Shape array) {
        return sole(array, true).map(Contents::tuple);
    }

    /** An object's keys, if they are known exactly. */
    Optional<List<String>> keys(Shape object) {
        observe(object);
        return sole(object, false)
                .filter(contents -> contents.rest().equals(Shape.NOTHING)
                        && !contents.everything().has(Sort.ABSENT))
                .map(contents -> {
                    JsObject ordered = new JsObject();
                    contents.fields().keySet().forEach(key -> ordered.put(key, null));
                    return ordered.keys();
                });
    }

    /** Sets a property, or with {@link Sort#ABSENT} deletes it. */
    void write(Shape owner, Shape key, Shape value) {
        List<Site> sites = owner.all(Site.class);
        for (Site site : sites) {
            Contents contents = state.of(site);
            if (site.array || site.isMap()) {
                contents = contents.withRest(key.equals(Shape.of("length")) && site.array ? Shape.NOTHING : value);
            } else if (key.keys().isEmpty()) {
                contents = writeAnywhere(site, contents, value);
            } else {
                boolean sure = sites.size() == 1
                        && !site.isMany()
                        && !owner.isVague()
                        && !owner.has(Sort.DOUBT)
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
    private Contents writeAnywhere(Site site, Contents contents, Shape value) {
        boolean deletes = value.has(Sort.ABSENT);
        Contents written = deletes ? contents : contents.withRest(value);
        for (String name : contents.fields().keySet()) {
            written = written.with(
                    name, contents.field(name).or(new Contents.Field(Shape.of(Sort.DOUBT, Sort.ABSENT), null)));
        }
        site.openAt = site.openAt < 0 && !deletes ? offset : site.openAt;
        escape(value);
        return written;
    }

    /** Notes that an object was changed, and may now hold a value. */
    void change(Shape owner, Shape value) {
        owner.all(Copy.class).stream()
                .filter(copy -> copy.type().kind().isNested())
                .forEach(this::markChanged);
        owner.all(Site.class).stream()
                .map(site -> site.origin)
                .filter(Objects::nonNull)
                .forEach(this::markChanged);
        if (!owner.sorts().isEmpty()
                || !owner.all(Names.Closure.class).isEmpty()
                || owner.all(Site.class).stream().anyMatch(site -> site.escaped)) {
            escape(value);
        }
        handlers.forEach(handler -> handler.add(state));
    }

    private void markChanged(Copy copy) {
        copy.path().stream().limit(1).forEach(changed::add);
    }

    /** Copies a value's properties into an object, as a spread does. */
    void include(Site target, Shape source) {
        List<Site> objects =
                source.all(Site.class).stream().filter(site -> !site.array).toList();
        Contents added = objects.stream().map(state::of).reduce(Contents::or).orElse(Contents.EMPTY);
        boolean unknown = source.isVague()
                || source.sorts().contains(Sort.STRING)
                || objects.size() < source.all(Site.class).size();
        added = source.mayBeNullish() || !source.sorts().isEmpty() ? added.or(Contents.EMPTY) : added;
        Contents contents = state.of(target);
        if (unknown || objects.stream().anyMatch(site -> site.openAt >= 0 || site.isMap())) {
            contents = writeAnywhere(target, contents, unknown ? values(source) : added.rest());
        }
        for (String name : added.fields().keySet()) {
            Contents.Field field = added.field(name);
            Shape shape = objects.stream().anyMatch(site -> site.escaped)
                    ? field.shape().or(Sort.DOUBT)
                    : field.shape();
            shape = shape.has(Sort.ABSENT)
                    ? contents.field(name).shape().or(shape.only(option -> option != Sort.ABSENT))
                    : shape;
            contents = contents.with(
                    name,
                    new Contents.Field(shape, field.or(contents.field(name)).declared()));
        }
        state.sites.put(target, contents);
        change(Shape.of(target), added.everything());
    }

    private void touch(Shape value) {
        value.all(Copy.class).forEach(copy -> copy.path().stream().limit(1).forEach(touched::add));
        unsteady |= isUnsteady(value);
    }

    boolean isUnsteady(Shape value) {
        return value.has(Sort.UNSTEADY)
                || value.all(Copy.class).stream()
                        .flatMap(copy -> copy.path().stream().limit(1))
                        .anyMatch(unsteadyInputs::contains);
    }

    /** A value with everything that can be reached from it. */
    Shape reachable(Shape value) {
        Shape all = value;
        for (int known = -1; known < all.options().size(); ) {
            known = all.options().size();
            all = all.or(Shape.union(all.all(Site.class).stream()
                    .map(site -> state.of(site).everything())
                    .toList()));
        }
        return all;
    }

    /** Notes that code looks at all of a value, and leaves it as it is. */
    void observe(Shape value) {
        touch(reachable(value));
    }

    /** Notes that code which is not followed may do anything with a value, from now on. */
    void escape(Shape value) {
        Shape all = reachable(value);
        touch(all);
        escaped.addAll(all.all(Copy.class));
        all.all(Copy.class).stream()
                .filter(copy -> copy.type().kind().isNested())
                .forEach(this::markChanged);
        for (Site site : all.all(Site.class)) {
            escapes += site.escaped ? 0 : 1;
            site.escaped = true;
            site.openAt = site.openAt < 0 ? offset : site.openAt;
        }
        all.all(Names.Closure.class).stream()
                .filter(escapedClosures::add)
                .forEach(closure -> escape(closure.function(), closure.names()));
    }

    /** Notes that this code runs unfollowed, at any time from now on. */
    void escape(Node code, Names names) {
        Set<String> assigned = code.assignedNames();
        boolean anything = code.all().anyMatch(node -> node.isName("eval"));
        steered |= anything || code.all().anyMatch(Globals::isUnsteady);
        Stream<String> mentioned = anything
                ? names.visible().stream()
                : code.all().filter(node -> node.is(Form.NAME)).map(Node::text);
        mentioned.forEach(name -> names.find(name).ifPresent(variable -> {
            escapes += variable.captured ? 0 : 1;
            variable.captured = true;
            variable.assignedElsewhere |= anything || assigned.contains(name);
            escape(state.of(variable));
        }));
    }
}
