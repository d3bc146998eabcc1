package dev.cannery.codegen.internal.read.options;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.problem.Hints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a type as a pipeline spells it, which is also how {@link Type#toString()} writes it. */
public final class TypeSyntax {
    private static final int MOST_DEPTH = 100;
    private static final Map<String, Type> SIMPLE = new LinkedHashMap<>();
    private static final Map<String, Type> UNSIGNED = Map.of(
            "tinyint", Type.TINYINT_UNSIGNED,
            "smallint", Type.SMALLINT_UNSIGNED,
            "int", Type.INT_UNSIGNED,
            "bigint", Type.BIGINT_UNSIGNED);
    /** What other systems call our types. */
    private static final Map<String, String> FOREIGN = Map.of(
            "integer",
            "int",
            "long",
            "bigint",
            "short",
            "smallint",
            "bool",
            "boolean",
            "text",
            "string",
            "datetime",
            "timestamp",
            "numeric",
            "decimal",
            "number",
            "decimal",
            "list",
            "array",
            "binary",
            "bytes");

    static {
        Stream.of(
                        Type.BOOLEAN,
                        Type.TINYINT,
                        Type.SMALLINT,
                        Type.INT,
                        Type.BIGINT,
                        Type.FLOAT,
                        Type.DOUBLE,
                        Type.STRING,
                        Type.BYTES,
                        Type.DATE,
                        Type.TIME,
                        Type.TIMESTAMP,
                        Type.TIMESTAMP_TZ,
                        Type.JSON)
                .forEach(type -> SIMPLE.put(type.toString(), type));
    }

    private final String text;
    private int at;

    /** Text that is not a type. */
    public static final class Invalid extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        public final int offset;
        public final String problem;
        public final String hint;

        Invalid(int offset, String problem, String hint) {
            super(problem);
            this.offset = offset;
            this.problem = problem;
            this.hint = hint;
        }
    }

    private TypeSyntax(String text) {
        this.text = text;
    }

    /** The type that the text spells; throws {@link Invalid} if there is none. */
    public static Type parse(String text) {
        TypeSyntax syntax = new TypeSyntax(text);
        Type type = syntax.type(0);
        if (syntax.skipSpace() < text.length()) {
            throw new Invalid(syntax.at, "unexpected text after the type " + type, "only 'not null' may follow a type");
        }
        return type;
    }

    /** The names of all types. */
    public static List<String> names() {
        return Stream.concat(
                        SIMPLE.keySet().stream(), Stream.of("decimal", "varchar", "char", "array", "map", "struct"))
                .toList();
    }

    private Type type(int depth) {
        int start = skipSpace();
        if (depth > MOST_DEPTH) {
            throw new Invalid(start, "the type nests over " + MOST_DEPTH + " deep", "hold the inner part as json");
        }
        String name = word().toLowerCase(Locale.ROOT);
        Type type;
        try {
            type = switch (name) {
                case "decimal" -> decimal();
                case "varchar" -> Type.varchar(length("varchar(80)"));
                case "char" -> Type.character(length("char(2)"));
                case "array" -> array(depth);
                case "map" -> map(depth);
                case "struct" -> struct(depth);
                default -> simple(name, start);
            };
        } catch (IllegalArgumentException e) {
            throw e instanceof Invalid ? e : new Invalid(start, String.valueOf(e.getMessage()), "change the type");
        }
        if (!take("not")) {
            return type;
        }
        expect("null", type + " not null");
        return type.notNull();
    }

    private Type simple(String name, int start) {
        Type type = UNSIGNED.containsKey(name) && take("unsigned") ? UNSIGNED.get(name) : SIMPLE.get(name);
        if (type == null) {
            throw new Invalid(
                    start,
                    name.isEmpty() ? "expected a type" : "unknown type '" + name + "'",
                    Hints.choices(FOREIGN.getOrDefault(name, name), "types", names()));
        }
        return type;
    }

    private Type decimal() {
        String example = "decimal(12,2)";
        expect("(", example);
        int precision = number(example);
        int scale = take(",") ? number(example) : 0;
        expect(")", example);
        return Type.decimal(precision, scale);
    }

    private int length(String example) {
        expect("(", example);
        int length = number(example);
        expect(")", example);
        return length;
    }

    private Type array(int depth) {
        expect("<", "array<string>");
        Type element = type(depth + 1);
        expect(">", "array<string>");
        return Type.array(element);
    }

    private Type map(int depth) {
        String example = "map<string,int>";
        expect("<", example);
        Type key = type(depth + 1);
        expect(",", example);
        Type value = type(depth + 1);
        expect(">", example);
        return Type.map(key, value);
    }

    private Type struct(int depth) {
        String example = "\"struct<id: int, `full name`: string>\"";
        List<Column> fields = new ArrayList<>();
        expect("<", example);
        do {
            String name = fieldName();
            expect(":", example);
            fields.add(new Column(name, type(depth + 1)));
        } while (take(","));
        expect(">", example);
        return Type.struct(fields);
    }

    /** A name in backticks, in which a doubled one stands for itself, or whatever stands before the colon. */
    private String fieldName() {
        Matcher name =
                Pattern.compile("`((?:[^`]|``)*+)`|[^:<>,`]+").matcher(text).region(skipSpace(), text.length());
        if (!name.lookingAt()) {
            throw new Invalid(at, "expected a field's name", "write it like struct<id: int>");
        }
        at = name.end();
        return name.group(1) == null ? name.group().strip() : name.group(1).replace("``", "`");
    }

    private int number(String example) {
        int start = skipSpace();
        try {
            return Integer.parseInt(word());
        } catch (NumberFormatException e) {
            throw new Invalid(start, "expected a whole number", "write it like " + example);
        }
    }

    private String word() {
        int start = at;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean take(String token) {
        boolean found = text.regionMatches(true, skipSpace(), token, 0, token.length());
        at += found ? token.length() : 0;
        return found;
    }

    private void expect(String token, String example) {
        if (!take(token)) {
            throw new Invalid(at, "expected '" + token + "' in the type", "write it like " + example);
        }
    }

    private int skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
