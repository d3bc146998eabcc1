package dev.cannery.codegen.internal.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cannery.codegen.internal.read.options.OptionType;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** An option's default as JSON. */
final class Defaults {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Defaults() {}

    /** A default is YAML, except that one for text is the text itself. */
    static JsonNode of(OptionType type, String written) {
        boolean text = type == OptionType.Simple.STRING || type == OptionType.Simple.SETTING;
        return text && !written.matches("(?s)'.*'|\".*\"")
                ? TextNode.valueOf(written)
                : MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(written));
    }
}
