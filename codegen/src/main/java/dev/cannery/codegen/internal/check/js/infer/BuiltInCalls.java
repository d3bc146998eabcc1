package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.internal.function.js.Prototypes;
import dev.cannery.internal.function.js.StringMethods;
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
final class BuiltInCalls {
    private static final Map<ValueKind, String> CLASSES = Map.of(
            ValueKind.STRING,
            "String",
            ValueKind.NUMBER,
            "Number",
            ValueKind.BIGINT,
            "BigInt",
            ValueKind.BOOLEAN,
            "Boolean",
            ValueKind.DATE,
            "Date");

    private final ControlFlow flow;
    private final Heap heap;

    BuiltInCalls(ControlFlow flow) {
        this.flow = flow;
        this.heap = flow.heap;
    }

    AbstractValue call(ScriptNode call) {
        ScriptNode callee = call.part(0);
        Optional<String> global = global(callee);
        boolean method = global.isEmpty() && callee.is(NodeKind.MEMBER);
        AbstractValue target =
                global.isPresent() ? AbstractValue.NOTHING : flow.evaluation.of(method ? callee.part(0) : callee);
        AbstractValue computed =
                method && callee.key().isEmpty() ? heap.read(target, flow.evaluation.of(callee.part(1))) : target;
        List<AbstractValue> arguments = arguments(call.rest());
        heap.unsteady |= Globals.isUnsteady(callee);
        heap.offset = call.offset();
        if (global.isPresent()) {
            return call.is(NodeKind.NEW)
                    ? construct(global.orElseThrow(), arguments)
                    : function(global.orElseThrow(), arguments);
        } else if (call.is(NodeKind.NEW)) {
            heap.escape(target);
            return flow.callUnknown(arguments);
        } else if (method && callee.key().isEmpty() && computed.isVague()) {
            heap.escape(target);
        }
        return method && callee.key().isPresent() ? method(call, target, arguments) : flow.call(computed, arguments);
    }

    /** A name such as "JSON.parse", unless a variable hides it. */
    private Optional<String> global(ScriptNode node) {
        if (node.is(NodeKind.MEMBER) && node.part(0).is(NodeKind.NAME)) {
            return global(node.part(0)).flatMap(owner -> node.key().map(key -> owner + "." + key));
        }
        boolean known = node.is(NodeKind.NAME)
                && Globals.exists(node.text())
                && !node.isName("eval")
                && !node.isName("globalThis");
        return known && flow.names.find(node.text()).isEmpty() ? Optional.of(node.text()) : Optional.empty();
    }

    /** After a spread of unknown length, each of a few arguments may be any of them. */
    private List<AbstractValue> arguments(List<ScriptNode> nodes) {
        AbstractValue all = flow.evaluation.array(nodes);
        return heap.tuple(all)
                .orElseGet(() ->
                        Collections.nCopies(nodes.size() + 8, heap.values(all).or(ValueKind.UNDEFINED)));
    }

    private AbstractValue construct(String name, List<AbstractValue> arguments) {
        return switch (name) {
            case "Date" -> AbstractValue.of(ValueKind.DATE);
            case "RegExp" -> AbstractValue.of(ValueKind.REGEX);
            default -> flow.callUnknown(arguments);
        };
    }

    private AbstractValue function(String name, List<AbstractValue> arguments) {
        AbstractValue first = arguments.isEmpty() ? AbstractValue.UNDEFINED : arguments.get(0);
        return switch (name) {
            case "Object.keys" -> keys(first);
            case "Object.values" -> each(first, (key, value) -> value);
            case "Object.entries" -> each(first, (key, value) -> heap.array(List.of(key, value)));
            case "Object.freeze" -> first;
            case "Object.fromEntries" -> fromEntries(first);
            case "Object.assign" -> assign(first, arguments);
            case "Array.from" -> {
                AbstractValue elements = heap.values(first).or(ValueKind.UNDEFINED);
                yield heap.array(
                        arguments.size() < 2
                                ? elements
                                : flow.repeat(
                                        () -> flow.call(arguments.get(1), List.of(elements, AbstractValue.NUMBER))));
            }
            default ->
                Globals.function(name)
                        .map(result -> looksAt(arguments, result))
                        .orElseGet(() -> flow.callUnknown(arguments));
        };
    }

    /** A function among the arguments, such as a replacer, may be called with anything. */
    private AbstractValue looksAt(List<AbstractValue> arguments, AbstractValue result) {
        AbstractValue all = heap.reachable(AbstractValue.union(arguments));
        heap.observe(all);
        if (!all.all(BlockScope.Closure.class).isEmpty()) {
            heap.escape(all);
        }
        return result;
    }

    AbstractValue keys(AbstractValue object) {
        return each(object, (key, value) -> key);
    }

    private AbstractValue each(AbstractValue object, BinaryOperator<AbstractValue> element) {
        return heap.keys(object)
                .map(keys -> heap.array(keys.stream()
                        .map(AbstractValue::of)
                        .map(key -> element.apply(key, heap.read(object, key)))
                        .toList()))
                .orElseGet(() -> heap.array(element.apply(AbstractValue.STRING, heap.values(object))));
    }

    private AbstractValue fromEntries(AbstractValue entries) {
        AbstractValue object = heap.object();
        Consumer<AbstractValue> add = entry ->
                heap.write(object, heap.read(entry, AbstractValue.of("0")), heap.read(entry, AbstractValue.of("1")));
        heap.tuple(entries)
                .ifPresentOrElse(
                        tuple -> tuple.forEach(add),
                        () -> flow.repeat(() -> {
                            add.accept(heap.values(entries));
                            return AbstractValue.NOTHING;
                        }));
        return object;
    }

    private AbstractValue assign(AbstractValue target, List<AbstractValue> arguments) {
        List<AllocationSite> sites = target.all(AllocationSite.class);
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

    private AbstractValue method(ScriptNode call, AbstractValue receiver, List<AbstractValue> arguments) {
        String name = call.part(0).key().orElseThrow();
        AbstractValue objects = receiver.only(option ->
                option instanceof BlockScope.Closure || (option instanceof AllocationSite site && !site.array));
        AbstractValue arrays = receiver.only(option -> option instanceof AllocationSite site
                ? site.array
                : AbstractValue.of(option).isVague());
        List<Supplier<AbstractValue>> ways = new ArrayList<>();
        if (!objects.equals(AbstractValue.NOTHING)) {
            ways.add(() -> ofObject(objects, name, arguments));
        }
        if (!arrays.equals(AbstractValue.NOTHING) && Prototypes.has("Array", name)) {
            ways.add(() -> new ArrayCalls(flow, arrays, arguments)
                    .call(name, resultOf(call.rest()))
                    .orElseGet(() -> ofAny(arrays, name, arguments)));
        } else if (arrays.isVague()) {
            ways.add(() -> ofAny(arrays, name, arguments));
        }
        if (receiver.has(ValueKind.REGEX)
                || receiver.sorts().stream().anyMatch(sort -> Prototypes.has(CLASSES.getOrDefault(sort, ""), name))) {
            ways.add(() -> ofScalar(receiver, name, arguments));
        }
        boolean known = !receiver.has(ValueKind.DOUBT)
                && !call.flag()
                && !(receiver.sorts().isEmpty() && arrays.equals(AbstractValue.NOTHING));
        flow.mistakes.checkMethod(call.part(0).part(1), name, !ways.isEmpty() || !known);
        return ways.isEmpty() ? AbstractValue.NOTHING : flow.either(ways);
    }

    /** What a callback gives, if it is a built-in such as {@code Number}. */
    private Optional<AbstractValue> resultOf(List<ScriptNode> arguments) {
        return arguments.stream().findFirst().flatMap(this::global).flatMap(Globals::function);
    }

    private AbstractValue ofObject(AbstractValue objects, String name, List<AbstractValue> arguments) {
        if (name.equals("hasOwnProperty") || name.equals("toString")) {
            return looksAt(List.of(objects), Globals.method(name).orElseThrow());
        }
        AbstractValue function = heap.read(objects, AbstractValue.of(name));
        if (function.isVague()) {
            heap.escape(objects);
        }
        return flow.call(function, arguments);
    }

    /** An object of a class that is not known is taken to mean by a common method's name what the built-ins do. */
    private AbstractValue ofAny(AbstractValue receiver, String name, List<AbstractValue> arguments) {
        if (receiver.has(ValueKind.UNKNOWN) && !name.startsWith("replace")) {
            arguments.forEach(heap::escape);
        }
        if (Globals.method(name).isPresent() || name.equals("split")) {
            heap.observe(receiver);
            return ofScalar(AbstractValue.STRING, name, arguments);
        }
        heap.escape(receiver);
        return flow.callUnknown(arguments);
    }

    private AbstractValue ofScalar(AbstractValue receiver, String name, List<AbstractValue> arguments) {
        AbstractValue texts = AbstractValue.STRING.or(ValueKind.UNDEFINED);
        if (name.startsWith("replace") && arguments.size() > 1) {
            flow.repeat(() -> flow.call(arguments.get(1), Collections.nCopies(10, AbstractValue.of(ValueKind.DATA))));
            return AbstractValue.STRING;
        }
        return switch (name) {
            case "at", "toJSON" -> texts;
            case "slice", "concat" -> AbstractValue.STRING;
            case "split" -> heap.array(AbstractValue.STRING);
            case "match", "exec" -> match();
            case "matchAll" -> heap.array(match().present());
            default ->
                fold(receiver, name, arguments)
                        .or(() -> Globals.method(name))
                        .orElse(name.startsWith("set") ? AbstractValue.NUMBER : AbstractValue.UNKNOWN);
        };
    }

    private AbstractValue match() {
        AbstractValue match = heap.array(AbstractValue.STRING.or(ValueKind.UNDEFINED));
        AllocationSite site = match.all(AllocationSite.class).get(0);
        heap.state.sites.put(
                site,
                heap.state
                        .of(site)
                        .with("index", new Contents.Field(AbstractValue.NUMBER, null))
                        .with("groups", new Contents.Field(AbstractValue.of(ValueKind.DATA), null)));
        return match.or(ValueKind.NULL);
    }

    /** Works out what scripts do to the names of fields. */
    private static Optional<AbstractValue> fold(AbstractValue receiver, String name, List<AbstractValue> arguments) {
        List<String> texts = Stream.concat(Stream.of(receiver), arguments.stream())
                .filter(shape -> shape.options().size() == 1)
                .flatMap(shape -> shape.all(String.class).stream())
                .toList();
        if (texts.size() != arguments.size() + 1) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (name + "/" + arguments.size()) {
                    case "toLowerCase/0" -> AbstractValue.of(StringMethods.toLowerCase(texts.get(0)));
                    case "toUpperCase/0" -> AbstractValue.of(StringMethods.toUpperCase(texts.get(0)));
                    case "trim/0" -> AbstractValue.of(StringMethods.trim(texts.get(0)));
                    case "startsWith/1" -> AbstractValue.of(texts.get(0).startsWith(texts.get(1)));
                    case "endsWith/1" -> AbstractValue.of(texts.get(0).endsWith(texts.get(1)));
                    case "includes/1" -> AbstractValue.of(texts.get(0).contains(texts.get(1)));
                    default -> null;
                });
    }
}
