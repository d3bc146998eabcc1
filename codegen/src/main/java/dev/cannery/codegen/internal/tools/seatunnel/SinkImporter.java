package dev.cannery.codegen.internal.tools.seatunnel;

import dev.cannery.codegen.internal.read.plugin.Role;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** Translates sinks. */
final class SinkImporter {
    private static final String EACH_TABLE = "${table}";

    private SinkImporter() {}

    static Dataset translate(Plugin plugin) {
        switch (plugin.kind()) {
            case "console" -> console(plugin);
            case "localfile", "s3file", "hdfsfile" -> file(plugin);
            case "jdbc" -> jdbc(plugin);
            case "kafka" -> kafka(plugin);
            default -> throw plugin.unknown();
        }
        return Dataset.NONE;
    }

    /** Adds the sink. Where SeaTunnel would pour several tables into one place, they are merged first. */
    private static void add(Plugin plugin, YamlMapping before, YamlMapping sink) {
        Dataset input = plugin.input();
        YamlMapping steps = new YamlMapping();
        if (input.tables().size() > 1 && !sink.values.toString().contains(EACH_TABLE)) {
            steps.put("table_merge", plugin.wish());
        }
        steps.values.putAll(before.values);
        if (!steps.values.isEmpty()) {
            input = plugin.job().transform("for-" + plugin.wish(), input, steps);
        }
        plugin.job().add(Role.SINK, plugin.wish(), input.nodes(), sink);
    }

    private static void console(Plugin plugin) {
        boolean alone = plugin.input().tables().size() == 1 && !plugin.job().usesStdout();
        String path = alone ? "-" : "console-" + plugin.options().line + "/" + EACH_TABLE + ".jsonl";
        if (!alone) {
            plugin.job().remark(plugin.options().line, "stdout takes one table, so these rows go to " + path);
        }
        add(
                plugin,
                new YamlMapping(),
                YamlMapping.of(
                        "file",
                        YamlMapping.of("path", path)
                                .put("format", plugin.input().changes() ? "debezium_json" : "jsonl")));
    }

    private static void file(Plugin plugin) {
        PipelineBuilder job = plugin.job();
        Conf options = plugin.options();
        YamlMapping format = Connections.format(job, options);
        String extension = String.valueOf(format.values.get("format")).replaceFirst(".*_json", "jsonl");
        String path = Connections.path(plugin, options).replaceFirst("/$", "") + "/" + EACH_TABLE + "." + extension;
        job.remark(
                options.line,
                "each run replaces one file for each table, " + path + ", rather than adding files to the folder");
        YamlMapping file = YamlMapping.of("path", path);
        format.values.remove("format", extension);
        file.values.putAll(format.values);
        if (extension.equals("csv") && !options.flag("enable_header_write", false)) {
            file.put("header", false);
        }
        job.expect(options, "encoding", "UTF-8");
        job.expect(options, "compress_codec", "none");
        job.expect(options, "have_partition", "false");
        job.expect(options, "custom_filename", "false");
        job.expect(options, "data_save_mode", "DROP_DATA");
        job.expect(options, "schema_save_mode", "CREATE_SCHEMA_WHEN_NOT_EXIST");
        add(
                plugin,
                new YamlMapping().put("select", options.take("sink_columns").map(Conf::texts)),
                YamlMapping.of("file", file.orShorthand("path")));
    }

    private static void jdbc(Plugin plugin) {
        PipelineBuilder job = plugin.job();
        Conf options = plugin.options();
        YamlMapping jdbc = Connections.jdbc(plugin);
        Optional<String> database = job.setting(options, "database");
        String url = String.valueOf(jdbc.values.get("url"));
        database.ifPresent(name -> jdbc.put(
                "url",
                url.replaceFirst(
                        "^(jdbc:(?:mysql|mariadb|postgresql)://[^/?]*)[^?]*", "$1/" + Matcher.quoteReplacement(name))));
        boolean generated = options.flag("generate_sink_sql", false);
        Optional<List<String>> key =
                options.take("primary_keys").map(Conf::texts).filter(names -> !names.equals(List.of("${primary_key}")));
        if (generated) {
            jdbc.put("table", job.setting(options, "table").orElse(EACH_TABLE));
        } else {
            options.take("table");
            jdbc.put("statement", job.code(options.require("query")));
        }
        job.expect(options, "data_save_mode", "APPEND_DATA", "DROP_DATA");
        job.expect(
                options, "schema_save_mode", "CREATE_SCHEMA_WHEN_NOT_EXIST", "ERROR_WHEN_SCHEMA_NOT_EXIST", "IGNORE");
        job.expect(options, "is_exactly_once", "false");
        if (options.choice("data_save_mode", "").equals("DROP_DATA")) {
            jdbc.put("mode", "replace");
        } else if (!options.flag("enable_upsert", true) && !plugin.input().changes()) {
            jdbc.put("mode", "append");
        } else if (generated && key.isPresent() && !plugin.input().changes()) {
            jdbc.put("mode", "upsert"); // There too the last row of a key wins.
        }
        Optional<Boolean> mayDefine = Optional.of(false)
                .filter(unused -> options.choice("schema_save_mode", "").matches("ERROR.*|IGNORE"));
        jdbc.put("key", key)
                .put("create_table", mayDefine)
                .put("alter_table", mayDefine)
                .put("batch_size", options.text("batch_size"));
        add(plugin, new YamlMapping(), YamlMapping.of("jdbc", jdbc));
    }

    private static void kafka(Plugin plugin) {
        Conf options = plugin.options();
        plugin.job().expect(options, "semantics", "NON", "AT_LEAST_ONCE");
        add(
                plugin,
                new YamlMapping()
                        .put("primary_key", options.take("partition_key_fields").map(Conf::texts)),
                YamlMapping.of("kafka", Connections.kafka(plugin)));
    }
}
