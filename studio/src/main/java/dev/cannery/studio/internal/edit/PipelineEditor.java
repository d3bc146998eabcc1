package dev.cannery.studio.internal.edit;

import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.tools.edit.Data;
import dev.cannery.codegen.internal.tools.edit.YamlEditor;
import dev.cannery.studio.internal.view.Picture.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes a pipeline's nodes. A node's default input depends on its neighbours, so each change first works out what
 * every node should read, and afterwards writes {@code input} wherever the text would say otherwise.
 */
public final class PipelineEditor {
    private static final List<String> KEY_ORDER = List.of("description", "params", "sources", "transforms", "sinks");

    private final Catalog catalog;
    private final YamlEditor yaml;
    private final Map<String, List<Input>> wanted;
    private final List<String> consequences = new ArrayList<>();

    public PipelineEditor(String text, Catalog catalog) {
        this.catalog = catalog;
        this.yaml = new YamlEditor(text);
        this.wanted = new Readings(text, catalog).inputs();
    }

    public String text() {
        return yaml.text();
    }

    /** What the changes meant for other nodes. */
    public List<String> consequences() {
        return consequences;
    }

    /** Sets the keys that are not lists of nodes; one that is not given is removed. */
    public void describe(Map<?, ?> values) {
        for (String key : List.of("description", "params")) {
            if (values.containsKey(key)) {
                setSection(key, Data.unquoted(values.get(key)));
            } else {
                yaml.remove(List.of(key));
            }
        }
    }

    /** Gives a node new keys. Its readers follow it to a new name. */
    public void update(Role role, int index, Map<?, ?> node) {
        String old = nameOf(role, index);
        yaml.set(List.of(role.section(), index), Data.unquoted(node));
        String name = nameOf(role, index);
        if (!name.equals(old)) {
            wanted.remove(old);
            redirect(old, input -> List.of(new Input(name, input.output())));
            rewire();
        }
    }

    /**
     * Adds a node, and gives its index. A transform goes between the node that it follows and that node's readers.
     *
     * @param after the node that it is to read, or the empty string for the default
     */
    public int add(Role role, String kind, @Nullable Object options, String after) {
        Map<String, @Nullable Object> node = new LinkedHashMap<>();
        String name = freeName(kind.replace('_', '-'));
        node.put("name", name);
        node.put(kind, Data.unquoted(options));
        int index = names(role).size();
        if (role == Role.TRANSFORM && !after.isEmpty()) {
            index = names(role).indexOf(after) + 1;
            redirect(after, input -> List.of(input.output().isEmpty() ? new Input(name, "") : input));
        }
        if (yaml.get(List.of(role.section())) == null) {
            setSection(role.section(), List.of(node));
        } else {
            yaml.insert(List.of(role.section()), index, node);
        }
        if (role != Role.SOURCE && !after.isEmpty()) {
            wanted.put(name, List.of(new Input(after, "")));
            rewire();
        }
        return index;
    }

    /** Removes a node. Those that read its main output then read what it read. */
    public void remove(Role role, int index) {
        String name = nameOf(role, index);
        List<Input> own = Objects.requireNonNullElse(wanted.remove(name), List.of());
        yaml.remove(List.of(role.section(), index));
        if (role == Role.TRANSFORM && names(role).isEmpty()) {
            yaml.remove(List.of(role.section()));
        }
        redirect(name, input -> input.output().isEmpty() ? own : List.of());
        rewire();
    }

    private void redirect(String node, Function<Input, List<Input>> replacement) {
        wanted.replaceAll((reader, inputs) -> {
            List<Input> changed = inputs.stream()
                    .flatMap(input -> input.node().equals(node) ? replacement.apply(input).stream() : Stream.of(input))
                    .distinct()
                    .toList();
            if (!changed.equals(inputs)) {
                consequences.add("'" + reader + "' "
                        + (changed.isEmpty()
                                ? "has lost its input"
                                : "now reads " + String.join(", ", written(changed))));
            }
            return changed;
        });
    }

    private void rewire() {
        Readings actual = new Readings(yaml.text(), catalog);
        actual.inputs().forEach((node, inputs) -> {
            List<Input> intended = wanted.getOrDefault(node, inputs);
            if (!intended.equals(inputs)) {
                setInput(actual.pathOf(node), written(intended));
            }
        });
    }

    /** A node that is left with nothing gets an empty list, which is an error, rather than some other input by default. */
    private void setInput(List<Object> node, List<String> names) {
        Map<?, ?> keys = (Map<?, ?>) Objects.requireNonNull(yaml.get(node));
        String key = keys.containsKey("plugin_input") ? "plugin_input" : "input";
        Object value = names.size() == 1 && !(keys.get(key) instanceof List) ? names.get(0) : names;
        if (keys.containsKey(key)) {
            yaml.set(List.of(node.get(0), node.get(1), key), value);
        } else {
            yaml.add(node, List.copyOf(keys.keySet()).indexOf("name") + 1, key, value);
        }
    }

    /** A new key goes before those that usually follow it. */
    private void setSection(String key, @Nullable Object value) {
        if (!(yaml.get(List.of()) instanceof Map<?, ?> root) || root.containsKey(key)) {
            yaml.set(List.of(key), value);
            return;
        }
        List<String> earlier = KEY_ORDER.subList(0, KEY_ORDER.indexOf(key));
        yaml.add(
                List.of(),
                (int) root.keySet().stream().takeWhile(earlier::contains).count(),
                key,
                value);
    }

    private String freeName(String stem) {
        List<String> taken =
                Stream.of(Role.values()).flatMap(role -> names(role).stream()).toList();
        String name = stem;
        for (int count = 2; taken.contains(name); count++) {
            name = stem + "-" + count;
        }
        return name;
    }

    private List<String> names(Role role) {
        int count = yaml.get(List.of(role.section())) instanceof List<?> nodes ? nodes.size() : 0;
        return IntStream.range(0, count).mapToObj(index -> nameOf(role, index)).toList();
    }

    private String nameOf(Role role, int index) {
        return yaml.get(List.of(role.section(), index, "name")) instanceof String name ? name : "";
    }

    private static List<String> written(List<Input> inputs) {
        return inputs.stream()
                .map(input -> input.output().isEmpty() ? input.node() : input.node() + "." + input.output())
                .toList();
    }
}
