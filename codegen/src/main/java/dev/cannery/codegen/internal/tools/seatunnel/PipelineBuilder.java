package dev.cannery.codegen.internal.tools.seatunnel;

import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.tools.edit.Data;
import dev.cannery.codegen.internal.tools.edit.YamlWriter;
import dev.cannery.internal.graph.Param;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pipeline in the making, and all that its reader must be told. */
final class PipelineBuilder {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\??([\\w.-]+)(?::([^}]*))?}");
    private static final Pattern CREDENTIAL_KEY = Pattern.compile("(?i).*(password|secret|token|jaas|api.?key).*");

    final List<Imported.Note> losses = new ArrayList<>();
    final List<Imported.Note> remarks = new ArrayList<>();
    final StoreSettings stores = new StoreSettings(this);
    final Set<String> dependencies = new LinkedHashSet<>();
    /** The Gravitino URL of the catalogs, if the job's {@code env} has one. */
    Optional<String> metalakeUrl = Optional.empty();

    private final Map<String, Object> params = new LinkedHashMap<>();
    private final Map<Role, List<Map<String, Object>>> nodes = new EnumMap<>(Role.class);
    private final Set<String> names = new HashSet<>();
    private final Map<String, String> secrets = new HashMap<>();
    /** What a node reads if it names no input. */
    private final List<String> above = new ArrayList<>();

    /** Adds a node, under a name like the wish, and gives that name. */
    String add(Role role, String wish, List<String> inputs, YamlMapping keys) {
        String name = fresh(wish, "-", names);
        YamlMapping node = YamlMapping.of("name", name);
        if (role != Role.SOURCE && !inputs.equals(above)) {
            node.put("input", inputs.size() == 1 ? inputs.get(0) : inputs);
        }
        node.values.putAll(keys.values);
        nodes.computeIfAbsent(role, unused -> new ArrayList<>()).add(node.values);
        if (role == Role.TRANSFORM) {
            above.clear();
        }
        if (role != Role.SINK) {
            above.add(name);
        }
        return name;
    }

    /** Adds a transform of a dataset. */
    Dataset transform(String wish, Dataset input, YamlMapping keys) {
        // The sinks so far must go on reading what is the last transform now.
        nodes(Role.SINK).forEach(sink -> sink.putIfAbsent("input", List.copyOf(above)));
        return new Dataset(List.of(add(Role.TRANSFORM, wish, input.nodes(), keys)), input.tables(), input.changes());
    }

    private List<Map<String, Object>> nodes(Role role) {
        return nodes.getOrDefault(role, List.of());
    }

    /** Whether a sink writes to stdout already. */
    boolean usesStdout() {
        return nodes(Role.SINK).stream()
                .anyMatch(sink -> sink.get("file") instanceof Map<?, ?> file && "-".equals(file.get("path")));
    }

    private static String fresh(String wish, String separator, Set<String> taken) {
        String name = wish;
        for (int number = 2; !taken.add(name); number++) {
            name = wish + separator + number;
        }
        return name;
    }

    /** Text that is resolved at run time: the job's variables become params, and a sink's placeholders ours. */
    String setting(Conf value) {
        return VARIABLE.matcher(value.text())
                .replaceAll(variable -> Matcher.quoteReplacement(
                        "${" + reference(variable.group(1), variable.group(2), value.line) + "}"));
    }

    Optional<String> setting(Conf block, String... keys) {
        return block.take(keys).map(this::setting);
    }

    private String reference(String name, @Nullable String fallback, int line) {
        return switch (name) {
            case "table_name" -> "table";
            case "database_name" -> "database";
            case "schema_name", "schema_full_name", "table_full_name", "primary_key", "unique_key", "field_names" ->
                throw new Unsupported(line, "the placeholder ${" + name + "} has no counterpart");
            default -> param(name, fallback);
        };
    }

    private String param(String variable, @Nullable String fallback) {
        String name = variable.replaceAll("\\W", "_");
        name += Param.RESERVED_FLAGS.contains("--" + name) || name.equals("table") || name.equals("database")
                ? "_param"
                : "";
        params.merge(
                name,
                fallback == null ? Map.of("type", "string") : fallback,
                (first, next) -> first instanceof String ? first : next);
        return name;
    }

    /** Text that is compiled, and so cannot wait for a variable. */
    String code(Conf value) {
        if (VARIABLE.matcher(value.text()).find()) {
            lose(value.line, "a variable inside code is not substituted; use params.name in a filter or set");
        }
        return value.text().contains("\n")
                ? value.text().stripTrailing().stripIndent().strip()
                : value.text();
    }

    /** The reference to an environment variable that stands for a credential. Equal credentials share one. */
    String secret(int line, String value, String wish) {
        Matcher variable = VARIABLE.matcher(value);
        String words = (variable.matches() ? variable.group(1) : wish)
                .replaceAll("\\W", "_")
                .toUpperCase(Locale.ROOT);
        String name = secrets.computeIfAbsent(value, unused -> fresh(words, "_", new HashSet<>(secrets.values())));
        remarks.add(new Imported.Note(line, "this credential is now read from the environment variable " + name));
        return "${env." + name + "}";
    }

    Optional<String> secret(Conf block, String key, String wish) {
        return block.take(key)
                .filter(value -> !value.text().isEmpty())
                .map(value -> secret(value.line, value.text(), wish));
    }

    /** A block of a client's own properties, without the credentials among them. */
    Optional<Map<String, String>> properties(Conf block, String key) {
        return block.take(key).map(properties -> {
            Map<String, String> values = new LinkedHashMap<>();
            properties
                    .takeAll()
                    .forEach(option -> values.put(
                            option.key,
                            CREDENTIAL_KEY.matcher(option.key).matches()
                                    ? secret(option.value.line, option.value.text(), option.key)
                                    : setting(option.value)));
            return values;
        });
    }

    void lose(int line, String message) {
        losses.add(new Imported.Note(line, message));
    }

    void remark(int line, String message) {
        remarks.add(new Imported.Note(line, message));
    }

    /** Takes an option that can be carried over only when it has one of these values. */
    void expect(Conf block, String key, String... usual) {
        block.take(key)
                .filter(value -> Stream.of(usual).noneMatch(value.text()::equalsIgnoreCase))
                .ifPresent(value -> lose(value.line, key + " = " + value.text() + " has no counterpart"));
    }

    String yaml(Optional<String> description) {
        YamlMapping document = new YamlMapping()
                .put("description", description)
                .put("params", Optional.of(params).filter(all -> !all.isEmpty()));
        nodes.forEach((role, list) -> document.put(role.section(), list));
        return YamlWriter.document((Map<?, ?>) Objects.requireNonNull(Data.unquoted(document.values)));
    }
}
