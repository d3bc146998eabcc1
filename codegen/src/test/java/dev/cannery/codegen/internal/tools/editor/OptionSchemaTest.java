package dev.cannery.codegen.internal.tools.editor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.read.NodeKeys;
import dev.cannery.codegen.internal.read.options.OptionType;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.read.plugin.Role;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OptionSchemaTest {
    enum Side {
        LEFT,
        RIGHT
    }

    @Doc("Pads text.")
    record Pad(
            @Doc("The column.") @Shorthand @Accepts(Kind.STRING)
            Column field,

            @Default("8") @Range(min = 1) int minWidth,
            @Default("0") String with,
            @Default("left") Side side,
            @Code("cel") Optional<String> when) {}

    @Test
    void describesARecordAndItsShortForm() {
        JsonNode schema = OptionSchema.of(OptionType.Group.of(Pad.class));
        JsonNode full = schema.at("/anyOf/0");

        assertThat(schema.path("description").asText()).isEqualTo("Pads text.");
        assertThat(full.path("required")).hasToString("[\"field\"]");
        assertThat(full.at("/properties/min_width"))
                .hasToString("{\"type\":\"integer\",\"minimum\":1,\"x-type\":\"int\",\"default\":8}");
        assertThat(full.at("/properties/with/default")).hasToString("\"0\"");
        assertThat(full.at("/properties/side")).hasToString("{\"enum\":[\"left\",\"right\"],\"default\":\"left\"}");
        assertThat(full.at("/properties/when/x-language").asText()).isEqualTo("cel");
        assertThat(schema.at("/anyOf/1/x-accepts")).hasToString("[\"string\"]");
    }

    @Test
    void aPipelinesSchemaHasEveryKindOfItsCatalog() {
        Catalog catalog = new Catalog(getClass().getClassLoader());
        JsonNode schema = PipelineSchema.of(catalog);
        for (Role role : Role.values()) {
            assertThat(schema.at("/properties/" + role.section() + "/items/properties")
                            .fieldNames())
                    .toIterable()
                    .containsAll(catalog.of(role).keySet())
                    .containsAll(NodeKeys.of(role));
        }
    }
}
