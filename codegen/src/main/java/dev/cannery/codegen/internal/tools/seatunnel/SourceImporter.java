package dev.cannery.codegen.internal.tools.seatunnel;

import dev.cannery.codegen.internal.read.plugin.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates sources. */
final class SourceImporter {
    private SourceImporter() {}

    static Dataset translate(Plugin plugin) {
        return switch (plugin.kind()) {
            case "localfile", "s3file", "hdfsfile" -> eachTable(plugin, table -> file(plugin, table));
            case "fakesource" -> eachTable(plugin, table -> fake(plugin, table));
            case "jdbc" -> jdbc(plugin);
            case "kafka" -> kafka(plugin);
            case "mysql-cdc", "postgres-cdc" -> cdc(plugin);
            default -> throw plugin.unknown();
        };
    }

    private static Dataset eachTable(Plugin plugin, Function<Conf, Dataset> translate) {
        List<Conf> tables = plugin.options().list("tables_configs");
        return (tables.isEmpty() ? List.of(plugin.options()) : tables)
                .stream().map(translate).reduce(Dataset.NONE, Dataset::and);
    }

    /** Adds a source of one table, named after that table if the job has several. */
    private static Dataset add(Plugin plugin, Conf options, YamlMapping kind, YamlMapping schema) {
        Optional<String> table = Optional.ofNullable((String) schema.values.get("table"));
        String wish = options.equals(plugin.options())
                ? plugin.wish()
                : table.map(name -> name.substring(name.lastIndexOf('.') + 1)).orElse(plugin.wish());
        boolean changes = kind.values.values().stream()
                .anyMatch(value -> value instanceof Map<?, ?> map
                        && String.valueOf(map.get("format")).endsWith("_json"));
        kind.values.putAll(schema.values);
        String name = plugin.job().add(Role.SOURCE, wish, List.of(), kind);
        return new Dataset(List.of(name), List.of(table.orElse(name)), changes);
    }

    private static Dataset file(Plugin plugin, Conf options) {
        PipelineBuilder job = plugin.job();
        YamlMapping file = YamlMapping.of("path", Connections.path(plugin, options));
        file.values.putAll(Connections.format(job, options).values);
        if ("csv".equals(file.values.get("format"))) {
            boolean header = options.flag("csv_use_header_line", false);
            file.put("header", Optional.of(false).filter(unused -> !header))
                    .put(
                            "skip_rows",
                            options.text("skip_header_row_number").filter(count -> !count.equals("0") && !header))
                    .put(
                            "quote",
                            options.choice("file_format_type", "").equals("TEXT")
                                    ? Optional.of("")
                                    : options.text("quote_char"))
                    .put("null_values", options.text("null_format").map(List::of));
        }
        file.put("encoding", job.setting(options, "encoding").filter(name -> !name.equalsIgnoreCase("UTF-8")))
                .put("date_format", job.setting(options, "date_format"))
                .put("timestamp_format", job.setting(options, "datetime_format"));
        job.expect(options, "time_format", "HH:mm:ss");
        job.expect(options, "compress_codec", "none");
        job.expect(options, "archive_compress_codec", "none", "gz");
        job.expect(options, "parse_partition_from_path", "false");
        return add(plugin, options, YamlMapping.of("file", file), Schemas.translate(job, options));
    }

    private static Dataset fake(Plugin plugin, Conf options) {
        List<Conf> rows = options.list("rows");
        if (rows.isEmpty()) {
            throw new Unsupported(options.line, "only fixed rows can be carried over, not random ones");
        }
        options.take("row.num");
        List<@Nullable Object> values = new ArrayList<>();
        for (Conf row : rows) {
            if (!row.choice("kind", "INSERT").equals("INSERT")) {
                throw new Unsupported(row.line, "written rows are all inserts; put changes in a debezium_json file");
            }
            values.add(row.require("fields").plain());
        }
        return add(plugin, options, YamlMapping.of("rows", values), Schemas.translate(plugin.job(), options));
    }

    private static Dataset jdbc(Plugin plugin) {
        YamlMapping connection = Connections.jdbc(plugin);
        List<Conf> tables = plugin.options().list("table_list");
        Dataset all = Dataset.NONE;
        for (Conf table : tables.isEmpty() ? List.of(plugin.options()) : tables) {
            YamlMapping jdbc = new YamlMapping();
            jdbc.values.putAll(connection.values);
            Optional<String> path = table.text("table_path");
            table.take("query")
                    .ifPresentOrElse(
                            query -> jdbc.put(
                                    "query",
                                    plugin.job()
                                            .setting(query)
                                            .stripTrailing()
                                            .stripIndent()
                                            .strip()),
                            () -> jdbc.put(
                                    "table",
                                    withinDatabase(table.require("table_path").text())));
            jdbc.put("partition_by", table.text("partition_column"));
            all = all.and(add(plugin, table, YamlMapping.of("jdbc", jdbc), new YamlMapping().put("table", path)));
        }
        return all;
    }

    /** Of {@code database.schema.table}, the URL names the first part. */
    private static String withinDatabase(String path) {
        return path.replaceFirst("^[^.]*\\.(?=.*\\.)", "");
    }

    private static Dataset kafka(Plugin plugin) {
        Conf options = plugin.options();
        plugin.job().expect(options, "start_mode", "earliest", "group_offsets");
        plugin.job().expect(options, "pattern", "false");
        options.take("debezium_record_include_schema");
        options.take("consumer.group").ifPresent(group -> plugin.job()
                .remark(
                        group.line,
                        "positions are kept under --state, so the first run does not start at this group's offsets"));
        YamlMapping schema = Schemas.translate(plugin.job(), options);
        YamlMapping keys = YamlMapping.of("kafka", Connections.kafka(plugin))
                .put("on_error", Optional.of("skip").filter(unused -> options.choice("format_error_handle_way", "")
                        .equals("SKIP")));
        return add(plugin, options, keys, schema);
    }

    private static Dataset cdc(Plugin plugin) {
        PipelineBuilder job = plugin.job();
        Conf options = plugin.options();
        job.dependencies.add("cannery-cdc");
        List<String> tables = options.require("table-names").texts().stream()
                .map(SourceImporter::withinDatabase)
                .toList();
        options.take("database-names", "schema-names");
        job.expect(options, "startup.mode", "initial", "latest");
        job.expect(options, "stop.mode", "never");
        job.expect(options, "decoding.plugin.name", "pgoutput");
        Map<String, String> properties = new LinkedHashMap<>();
        options.text("server-id").ifPresent(range -> properties.put("database.server.id", range.split("-")[0]));
        options.text("slot.name").ifPresent(slot -> properties.put("slot.name", slot));
        YamlMapping cdc = Connections.database(plugin)
                .put("tables", tables)
                .put("snapshot", Optional.of("never").filter(unused -> options.choice("startup.mode", "")
                        .equals("LATEST")))
                .put("properties", Optional.of(properties).filter(all -> !all.isEmpty()));
        return new Dataset(
                List.of(job.add(Role.SOURCE, plugin.wish(), List.of(), YamlMapping.of("cdc", cdc))), tables, true);
    }
}
