package dev.cannery.codegen.internal.check.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gravitino's types as Cannery's. A type that could be read in more ways than one has none. */
final class GravitinoTypes {
    private static final Pattern SPELLING =
            Pattern.compile("([a-z_0-9 ]+?) *(?:\\( *(\\d{1,10}) *(?:, *(\\d{1,9}) *)?\\))?( unsigned)?");

    private GravitinoTypes() {}

    static Optional<Type> of(JsonNode type) {
        try {
            return Optional.of(map(type));
        } catch (IllegalArgumentException unmapped) {
            return Optional.empty();
        }
    }

    /** A type as the catalog calls it. */
    static String name(JsonNode type) {
        return switch (type.path("type").asText()) {
            case "external" -> type.path("catalogString").asText();
            case "unparsed" -> type.path("unparsedType").asText();
            case "list" -> "list<" + name(type.path("elementType")) + ">";
            case "" -> type.asText();
            default -> type.path("type").asText();
        };
    }

    private static Type map(JsonNode type) {
        if (type.isTextual()) {
            return spelled(type.asText(), false);
        }
        return switch (type.path("type").asText()) {
            // containsNull is no guide: PostgreSQL's arrays always claim false, and always may hold nulls.
            case "list" -> Type.array(map(type.path("elementType")));
            case "map" ->
                Type.map(
                        map(type.path("keyType")),
                        map(type.path("valueType"))
                                .withNullable(type.path("valueContainsNull").asBoolean(true)));
            case "struct" -> struct(type.path("fields"));
            case "external" -> spelled(type.path("catalogString").asText(), true);
            default -> throw new IllegalArgumentException(name(type));
        };
    }

    private static Type struct(JsonNode fields) {
        List<Column> columns = new ArrayList<>();
        for (JsonNode field : fields) {
            boolean nullable = field.path("nullable").asBoolean(true);
            columns.add(new Column(
                    field.path("name").asText(), map(field.path("type")).withNullable(nullable)));
        }
        return Type.struct(columns);
    }

    private static Type spelled(String text, boolean external) {
        Matcher spelling = SPELLING.matcher(text.toLowerCase(Locale.ROOT).strip());
        if (!spelling.matches()) {
            throw new IllegalArgumentException(text);
        }
        String name = spelling.group(1);
        long size = spelling.group(2) == null ? 0 : Long.parseLong(spelling.group(2));
        int scale = spelling.group(3) == null ? 0 : Integer.parseInt(spelling.group(3));
        boolean unsigned = spelling.group(4) != null;
        return external
                ? external(name, unsigned)
                : own(name, (int) Math.min(size, Integer.MAX_VALUE), scale, unsigned);
    }

    private static Type own(String name, int size, int scale, boolean unsigned) {
        return switch (name) {
            case "boolean" -> Type.BOOLEAN;
            case "byte" -> unsigned ? Type.TINYINT_UNSIGNED : Type.TINYINT;
            case "short" -> unsigned ? Type.SMALLINT_UNSIGNED : Type.SMALLINT;
            case "integer" -> unsigned ? Type.INT_UNSIGNED : Type.INT;
            case "long" -> unsigned ? Type.BIGINT_UNSIGNED : Type.BIGINT;
            case "float" -> Type.FLOAT;
            case "double" -> Type.DOUBLE;
            case "decimal" -> Type.decimal(size, scale);
            case "char" -> Type.character(size);
            case "varchar" -> size == Integer.MAX_VALUE ? Type.STRING : Type.varchar(size);
            case "string", "uuid", "interval_year", "interval_day", "null" -> Type.STRING;
            case "binary", "fixed" -> Type.BYTES;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamp_tz" -> Type.TIMESTAMP_TZ;
            case "variant" -> Type.JSON;
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** The types of MySQL and PostgreSQL that Gravitino passes on by their own names. */
    private static Type external(String name, boolean unsigned) {
        return switch (name) {
            case "mediumint" -> unsigned ? Type.INT_UNSIGNED : Type.INT;
            case "year", "smallserial" -> Type.SMALLINT;
            case "serial" -> Type.INT;
            case "bigserial" -> Type.BIGINT;
            case "float" -> Type.FLOAT;
            case "double" -> Type.DOUBLE;
            case "tinytext", "mediumtext", "longtext", "enum", "set", "citext", "xml", "uuid" -> Type.STRING;
            case "inet", "inet4", "inet6", "cidr", "macaddr", "macaddr8", "interval", "timetz" -> Type.STRING;
            case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Type.BYTES;
            case "json", "jsonb" -> Type.JSON;
            default -> throw new IllegalArgumentException(name);
        };
    }
}
