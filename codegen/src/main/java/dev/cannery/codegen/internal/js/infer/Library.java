package dev.cannery.codegen.internal.js.infer;

import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.internal.js.Prototypes;
import dev.cannery.internal.js.StringMethods;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Follows calls, and knows what the built-ins do. Any other code may do anything with what it is given. */
final class Library {
    private static final Map<Sort, String> CLASSES = Map.of(
            Sort.STRING,
            "String",
            Sort.NUMBER,
            "Number",
            Sort.BIGINT,
            "BigInt",
            Sort.BOOLEAN,
            "Boolean",
            Sort.DATE,
            "Date");

    private final Flow flow;
    private final Heap heap;

    Library(Flow flow) {
        this.flow = flow;
        this.heap = flow.heap;
    }

    Shape call(Node call) {
        Node callee = call.part(0);
        Optional<String> global = global(callee);
        boolean method = global.isEmpty() && callee.is(Form.MEMBER);
        Shape target = global.isPresent() ? Shape.NOTHING : flow.evaluation.of(method ? callee.part(0) : callee);
        Shape computed =
                method && callee.key().isEmpty() ? heap.read(target, flow.evaluation.of(callee.part(1))) : target;
        List<Shape> arguments = arguments(call.rest());
        heap.unsteady |= Globals.isUnsteady(callee);
        heap.offset = call.offset();
        if (global.isPresent()) {
            return call.is(Form.NEW)
                    ? construct(global.orElseThrow(), arguments)
                    : function(global.orElseThrow(), arguments);
        } else if (call.is(Form.NEW)) {
            heap.escape(target);
            return flow.callUnknown(arguments);
        } else if (method && callee.key().isEmpty() && computed.isVague()) {
            heap.escape(target);
        }
        return method && callee.key().isPresent() ? method(call, target, arguments) : flow.call(computed, arguments);
    }

    /** A name such as "JSON.parse", unless a variable hides it. */
    private Optional<String> global(Node node) {
        if (node.is(Form.MEMBER) && node.part(0).is(Form.NAME)) {
            return global(node.part(0)).flatMap(owner -> node.key().map(key -> owner + "." + key));
        }
        boolean known =
                node.is(Form.NAME) && Globals.exists(node.text()) && !node.isName("eval") && !node.isName("globalThis");
        return known && flow.names.find(node.text()).isEmpty() ? Optional.of(node.text()) : Optional.empty();
    }

    /** After a spread of unknown length, each of a few arguments may be any of them. */
    private List<Shape> arguments(List<Node> nodes) {
        Shape all = flow.evaluation.array(nodes);
        return heap.tuple(all)
                .orElseGet(() ->
                        Collections.nCopies(nodes.size() + 8, heap.values(all).or(Sort.UNDEFINED)));
    }

    private Shape construct(String name, List<Shape> arguments) {
        return switch (name) {
            case "Date" -> Shape.of(Sort.DATE);
            case "RegExp" -> Shape.of(Sort.REGEX);
            default -> flow.callUnknown(arguments);
        };
    }

    private Shape function(String name, List<Shape> arguments) {
        Shape first = arguments.isEmpty() ? Shape.UNDEFINED : arguments.get(0);
        return switch (name) {
            case "Object.keys" -> keys(first);
            case "Object.values" -> each(first, (key, value) -> value);
            case "Object.entries" -> each(first, (key, value) -> heap.array(List.of(key, value)));
            case "Object.freeze" -> first;
            case "Object.fromEntries" -> fromEntries(first);
            case "Object.assign" -> assign(first, arguments);
            case "Array.from" -> {
                Shape elements = heap.values(first).or(Sort.UNDEFINED);
                yield heap.array(
                        arguments.size() < 2
                                ? elements
                                : flow.repeat(() -> flow.call(arguments.get(1), List.of(elements, Shape.NUMBER))));
            }
            default ->
                Globals.function(name)
                        .map(result -> looksAt(arguments, result))
                        .orElseGet(() -> flow.callUnknown(arguments));
        };
    }

    /** A function among the arguments, such as a replacer, may be called with anything. */
    private Shape looksAt(List<Shape> arguments, Shape result) {
        Shape all = heap.reachable(Shape.union(arguments));
        heap.observe(all);
        if (!all.all(Names.Closure.class).isEmpty()) {
            heap.escape(all);
        }
        return result;
    }

    Shape keys(Shape object) {
        return each(object, (key, value) -> key);
    }

    private Shape each(Shape object, BinaryOperator<Shape> element) {
        return heap.keys(object)
                .map(keys -> heap.array(keys.stream()
                        .map(Shape::of)
                        .map(key -> element.apply(key, heap.read(object, key)))
                        .toList()))
                .orElseGet(() -> heap.array(element.apply(Shape.STRING, heap.values(object))));
    }

    private Shape fromEntries(Shape entries) {
        Shape object = heap.object();
        Consumer<Shape> add =
                entry -> heap.write(object, heap.read(entry, Shape.of("0")), heap.read(entry, Shape.of("1")));
        heap.tuple(entries)
                .ifPresentOrElse(
                        tuple -> tuple.forEach(add),
                        () -> flow.repeat(() -> {
                            add.accept(heap.values(entries));
                            return Shape.NOTHING;
                        }));
        return object;
    }

    private Shape assign(Shape target, List<Shape> arguments) {
        List<Site> sites = target.all(Site.class);
        if (sites.size() != 1
                || !target.sorts().isEmpty()
                || sites.get(0).array
                || sites.get(0).isMany()
                || sites.get(0).isMap()) {
            return flow.callUnknown(arguments);
        }
        arguments.stream().skip(1).forEach(source -> heap.include(sites.get(0), source));
        return target;
    }

    private Shape method(Node call, Shape receiver, List<Shape> arguments) {
        String name = call.part(0).key().orElseThrow();
        Shape objects = receiver.only(
                option -> option instanceof Names.Closure || (option instanceof Site site && !site.array));
        Shape arrays = receiver.only(option ->
                option instanceof Site site ? site.array : Shape.of(option).isVague());
        List<Supplier<Shape>> ways = new ArrayList<>();
        if (!objects.equals(Shape.NOTHING)) {
            ways.add(() -> ofObject(objects, name, arguments));
        }
        if (!arrays.equals(Shape.NOTHING) && Prototypes.has("Array", name)) {
            ways.add(() -> new ArrayCalls(flow, arrays, arguments)
                    .call(name, resultOf(call.rest()))
                    .orElseGet(() -> ofAny(arrays, name, arguments)));
        } else if (arrays.isVague()) {
            ways.add(() -> ofAny(arrays, name, arguments));
        }
        if (receiver.has(Sort.REGEX)
                || receiver.sorts().stream().anyMatch(sort -> Prototypes.has(CLASSES.getOrDefault(sort, ""), name))) {
            ways.add(() -> ofScalar(receiver, name, arguments));
        }
        boolean known = !receiver.has(Sort.DOUBT)
                && !call.flag()
                && !(receiver.sorts().isEmpty() && arrays.equals(Shape.NOTHING));
        flow.mistakes.checkMethod(call.part(0).part(1), name, !ways.isEmpty() || !known);
        return ways.isEmpty() ? Shape.NOTHING : flow.either(ways);
    }

    /** What a callback gives, if it is a built-in such as {@code Number}. */
    private Optional<Shape> resultOf(List<Node> arguments) {
        return arguments.stream().findFirst().flatMap(this::global).flatMap(Globals::function);
    }

    private Shape ofObject(Shape objects, String name, List<Shape> arguments) {
        if (name.equals("hasOwnProperty") || name.equals("toString")) {
            return looksAt(List.of(objects), Globals.method(name).orElseThrow());
        }
        Shape function = heap.read(objects, Shape.of(name));
        if (function.isVague()) {
            heap.escape(objects);
        }
        return flow.call(function, arguments);
    }

    /** An object of a class that is not known is taken to mean by a common method's name what the built-ins do. */
    private Shape ofAny(Shape receiver, String name, List<Shape> arguments) {
        if (receiver.has(Sort.UNKNOWN) && !name.startsWith("replace")) {
            arguments.forEach(heap::escape);
        }
        if (Globals.method(name).isPresent() || name.equals("split")) {
            heap.observe(receiver);
            return ofScalar(Shape.STRING, name, arguments);
        }
        heap.escape(receiver);
        return flow.callUnknown(arguments);
    }

    private Shape ofScalar(Shape receiver, String name, List<Shape> arguments) {
        Shape texts = Shape.STRING.or(Sort.UNDEFINED);
        if (name.startsWith("replace") && arguments.size() > 1) {
            flow.repeat(() -> flow.call(arguments.get(1), Collections.nCopies(10, Shape.of(Sort.DATA))));
            return Shape.STRING;
        }
        return switch (name) {
            case "at", "toJSON" -> texts;
            case "slice", "concat" -> Shape.STRING;
            case "split" -> heap.array(Shape.STRING);
            case "match", "exec" -> match();
            case "matchAll" -> heap.array(match().present());
            default ->
                fold(receiver, name, arguments)
                        .or(() -> Globals.method(name))
                        .orElse(name.startsWith("set") ? Shape.NUMBER : Shape.UNKNOWN);
        };
    }

    private Shape match() {
        Shape match = heap.array(Shape.STRING.or(Sort.UNDEFINED));
        Site site = match.all(Site.class).get(0);
        heap.state.sites.put(
                site,
                heap.state
                        .of(site)
                        .with("index", new Contents.Field(Shape.NUMBER, null))
                        .with("groups", new Contents.Field(Shape.of(Sort.DATA), null)));
        return match.or(Sort.NULL);
    }

    /** Works out what scripts do to the names of fields. */
    private static Optional<Shape> fold(Shape receiver, String name, List<Shape> arguments) {
        List<String> texts = Stream.concat(Stream.of(receiver), arguments.stream())
                .filter(shape -> shape.options().size() == 1)
                .flatMap(shape -> shape.all(String.class).stream())
                .toList();
        if (texts.size() != arguments.size() + 1) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (name + "/" + arguments.size()) {
                    case "toLowerCase/0" -> Shape.of(StringMethods.toLowerCase(texts.get(0)));
                    case "toUpperCase/0" -> Shape.of(StringMethods.toUpperCase(texts.get(0)));
                    case "trim/0" -> Shape.of(StringMethods.trim(texts.get(0)));
                    case "startsWith/1" -> Shape.of(texts.get(0).startsWith(texts.get(1)));
                    case "endsWith/1" -> Shape.of(texts.get(0).endsWith(texts.get(1)));
                    case "includes/1" -> Shape.of(texts.get(0).contains(texts.get(1)));
                    default -> null;
                });
    }
}
