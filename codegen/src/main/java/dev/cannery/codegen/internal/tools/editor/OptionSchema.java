package dev.cannery.codegen.internal.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Names;
import dev.cannery.api.plan.OfInput;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Secret;
import dev.cannery.codegen.internal.read.options.Option;
import dev.cannery.codegen.internal.read.options.OptionType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The JSON Schema (draft 7) of an options record, complete in itself. Where there are several ways to write a value,
 * they stand under {@code anyOf} with the fullest first: a record before its short form, a list before its one item.
 *
 * <p>Forms find more under keys of our own: {@code x-type} (the {@link OptionType.Simple} in lower case), {@code
 * x-language}, {@code x-secret}, {@code x-accepts} and {@code x-input} on a value, and {@code x-shorthand} on a record.
 */
public final class OptionSchema {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<String> TYPES = List.of(
            "string",
            "boolean",
            "int",
            "bigint",
            "double",
            "decimal(12,2)",
            "date",
            "time",
            "timestamp",
            "timestamp_tz",
            "bytes",
            "json",
            "array<string>",
            "map<string,string>");

    private OptionSchema() {}

    /** What may stand under a kind's key. */
    public static ObjectNode of(Factory<?> factory) {
        ObjectNode schema = of(OptionType.Group.of(factory.options()));
        schema.put("title", factory.title());
        schema.put("x-category", factory.category());
        factory.documentation().ifPresent(link -> schema.put("x-documentation", link.toString()));
        return schema;
    }

    public static ObjectNode of(OptionType.Group group) {
        Optional<Option> shorthand = group.shorthand();
        if (group.isBare()) {
            ObjectNode only = of(shorthand.orElseThrow());
            return described(only, (group.doc() + " " + shorthand.orElseThrow().doc()).strip());
        }
        ObjectNode full = object(group.options());
        shorthand.ifPresent(option -> full.put("x-shorthand", option.key()));
        List<ObjectNode> forms = new ArrayList<>(List.of(full));
        if (group.options().isEmpty()) {
            forms.add(JSON.objectNode().put("const", true));
        } else if (shorthand.isPresent()
                && group.options().stream().noneMatch(other -> other.isRequired() && !other.equals(shorthand.get()))) {
            ObjectNode brief = of(shorthand.get());
            brief.remove("default");
            forms.add(brief.set("not", typed("object")));
        }
        return described(anyOf(forms), group.doc());
    }

    /** A mapping with these keys and no others. */
    static ObjectNode object(List<Option> options) {
        ObjectNode schema = typed("object");
        ObjectNode properties = schema.putObject("properties");
        for (Option option : options) {
            properties.set(option.key(), of(option));
            if (option.isRequired()) {
                schema.withArrayProperty("required").add(option.key());
            }
        }
        return schema.put("additionalProperties", false);
    }

    private static ObjectNode of(Option option) {
        ObjectNode schema = described(value(option.type(), option, true), option.doc());
        option.fallback().ifPresent(text -> schema.set("default", Defaults.of(option.type(), text)));
        return schema;
    }

    /** A range bounds the option's whole value, and so only the outermost one. */
    private static ObjectNode value(OptionType type, Option option, boolean outermost) {
        Optional<Range> range = option.annotation(Range.class).filter(unused -> outermost);
        if (type instanceof OptionType.Maybe maybe) {
            return orNull(value(maybe.value(), option, outermost));
        } else if (type instanceof OptionType.ListOf list) {
            return anyOf(lists(part(list.item(), option), range));
        } else if (type instanceof OptionType.MapOf map) {
            ObjectNode mapping = typed("object").set("additionalProperties", part(map.value(), option));
            ObjectNode key = value(map.key(), option, false);
            List<ObjectNode> forms = new ArrayList<>();
            forms.add(bounded(mapping.set("propertyNames", key), range, "minProperties", "maxProperties"));
            if (option.has(Names.class)) {
                forms.addAll(lists(key, range));
            }
            return anyOf(forms);
        } else if (type instanceof OptionType.Group group) {
            return of(group);
        } else if (type instanceof OptionType.Choice choice) {
            return JSON.objectNode().set("enum", texts(choice.constants().keySet()));
        }
        return scalar((OptionType.Simple) type, option, range);
    }

    /** Among the items of a list or a mapping, YAML's {@code null} is text like any other, as in CEL or a list of marks. */
    private static ObjectNode part(OptionType type, Option option) {
        ObjectNode schema = value(type, option, false);
        return type == OptionType.Simple.STRING ? orNull(schema) : schema;
    }

    private static List<ObjectNode> lists(ObjectNode item, Optional<Range> range) {
        ObjectNode list = bounded(typed("array").set("items", item), range, "minItems", "maxItems");
        return range.filter(bounds -> bounds.min() > 1).isPresent() ? List.of(list) : List.of(list, item);
    }

    private static ObjectNode scalar(OptionType.Simple type, Option option, Optional<Range> range) {
        ObjectNode schema =
                switch (type) {
                    case STRING, SETTING, COLUMN ->
                        bounded(typed("string", "number", "boolean"), range, "minLength", "maxLength");
                    case BOOLEAN -> typed("boolean");
                    case INT, LONG -> bounded(typed("integer"), range, "minimum", "maximum");
                    case DOUBLE -> bounded(typed("number"), range, "minimum", "maximum");
                    case DURATION -> typed("string").put("pattern", "^[0-9]+(\\.[0-9]+)? ?(ms|s|m|h|d)$");
                    case TYPE -> typed("string", "object").set("examples", texts(TYPES));
                    case ANY -> JSON.objectNode();
                };
        schema.put("x-type", type.name().toLowerCase(Locale.ROOT));
        option.annotation(Code.class).ifPresent(code -> schema.put("x-language", code.value()));
        option.annotation(Secret.class).ifPresent(secret -> schema.put("x-secret", true));
        if (type == OptionType.Simple.COLUMN) {
            option.annotation(OfInput.class).ifPresent(input -> schema.put("x-input", input.value()));
            option.annotation(Accepts.class)
                    .ifPresent(accepts -> schema.set(
                            "x-accepts",
                            texts(Stream.of(accepts.value())
                                    .map(kind -> kind.name().toLowerCase(Locale.ROOT))
                                    .toList())));
        }
        return schema;
    }

    private static ObjectNode bounded(ObjectNode schema, Optional<Range> range, String least, String most) {
        range.filter(bounds -> bounds.min() != Long.MIN_VALUE).ifPresent(bounds -> schema.put(least, bounds.min()));
        range.filter(bounds -> bounds.max() != Long.MAX_VALUE).ifPresent(bounds -> schema.put(most, bounds.max()));
        return schema;
    }

    static ObjectNode orNull(ObjectNode schema) {
        JsonNode type = schema.path("type");
        if (schema.get("anyOf") instanceof ArrayNode forms) {
            forms.add(typed("null"));
        } else if (schema.get("enum") instanceof ArrayNode constants) {
            constants.addNull();
        } else if (type instanceof ArrayNode types) {
            types.add("null");
        } else if (type.isTextual()) {
            schema.set("type", texts(List.of(type.asText(), "null")));
        }
        return schema;
    }

    private static ObjectNode anyOf(List<ObjectNode> forms) {
        return forms.size() == 1
                ? forms.get(0)
                : JSON.objectNode().set("anyOf", JSON.arrayNode().addAll(forms));
    }

    static ObjectNode typed(String... types) {
        return JSON.objectNode().set("type", types.length == 1 ? JSON.textNode(types[0]) : texts(List.of(types)));
    }

    static ObjectNode described(ObjectNode schema, String doc) {
        return doc.isEmpty() ? schema : schema.put("description", doc).put("markdownDescription", doc);
    }

    static ArrayNode texts(Collection<String> values) {
        ArrayNode array = JSON.arrayNode();
        values.forEach(array::add);
        return array;
    }
}
