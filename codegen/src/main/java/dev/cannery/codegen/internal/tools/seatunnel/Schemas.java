package dev.cannery.codegen.internal.tools.seatunnel;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.read.options.TypeSyntax;
import java.util.Optional;

/** Translates a {@code schema} block. */
final class Schemas {
    private Schemas() {}

    /** The node's keys {@code table} and {@code schema}. */
    static YamlMapping translate(PipelineBuilder job, Conf owner) {
        Conf schema = owner.require("schema");
        YamlMapping keys = new YamlMapping();
        Optional<String> id = schema.text("metadata_table_id");
        Optional<String> url = schema.text("schema_url").or(() -> id.map(table -> url(job, table, schema.line)));
        if (url.isPresent()) {
            keys.put("schema_url", url.get());
        } else {
            keys.put(
                    "fields",
                    schema.take("fields").map(Schemas::fields).orElseGet(() -> columns(schema.require("columns"))));
        }
        schema.take("primaryKey").ifPresent(key -> {
            key.take("name");
            keys.put("primary_key", key.require("columnNames").texts());
        });
        Optional<String> table = schema.text("table").or(() -> id.map(name -> name.substring(name.indexOf('.') + 1)));
        return new YamlMapping().put("table", table).put("schema", keys);
    }

    private static String url(PipelineBuilder job, String id, int line) {
        String[] parts = id.split("\\.");
        if (parts.length != 3) {
            throw new Unsupported(line, "metadata_table_id is not catalog.database.table");
        }
        if (job.metalakeUrl.isEmpty()) {
            job.remark(
                    line,
                    "the job does not say where Gravitino is: set the Maven properties gravitino.url and gravitino.metalake");
        }
        String catalogs = job.metalakeUrl.orElse("${gravitino.url}/api/metalakes/${gravitino.metalake}/catalogs");
        return catalogs.replaceFirst("/$", "") + "/" + parts[0] + "/schemas/" + parts[1] + "/tables/" + parts[2];
    }

    private static YamlMapping fields(Conf block) {
        YamlMapping fields = new YamlMapping();
        block.takeAll()
                .forEach(field -> fields.put(
                        field.key,
                        field.value.isBlock()
                                ? fields(field.value)
                                : type(field.value).toString()));
        return fields;
    }

    private static YamlMapping columns(Conf list) {
        YamlMapping fields = new YamlMapping();
        for (Conf column : list.items()) {
            Type type = type(column.require("type"));
            int length = column.text("columnLength")
                    .filter(digits -> digits.matches("\\d{1,9}"))
                    .map(Integer::parseInt)
                    .orElse(0);
            type = type.kind() == Kind.STRING && length > 0 ? Type.varchar(length) : type;
            column.take("columnScale");
            fields.put(
                    column.require("name").text(),
                    type.withNullable(column.flag("nullable", true)).toString());
        }
        return fields;
    }

    static Type type(Conf written) {
        if (written.isBlock()) {
            return Type.struct(written.takeAll().stream()
                    .map(field -> new Column(field.key, type(field.value)))
                    .toList());
        }
        try {
            // A row inside an array or a map is written as a block within the text.
            return TypeSyntax.parse(written.text()
                    .replace("{", "struct<")
                    .replace("}", ">")
                    .replace('=', ':')
                    .replace("\"", ""));
        } catch (TypeSyntax.Invalid e) {
            throw new Unsupported(written.line, "the type " + written.text() + " has no counterpart");
        }
    }
}
