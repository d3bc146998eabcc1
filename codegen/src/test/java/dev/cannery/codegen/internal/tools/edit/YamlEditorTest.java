package dev.cannery.codegen.internal.tools.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class YamlEditorTest {
    private static final String PIPELINE = """
            # About it.
            transforms:
              # The first.
              - name: a   # its name
                filter: 'x > 1'  # why

              - name: b
                set: {p: q, r: s}
                js: |  # a script
                  return record;
            """;

    private static YamlEditor editor() {
        return new YamlEditor(PIPELINE);
    }

    @Test
    void keepsQuotesAndComments() {
        assertThat(editor().set(List.of("transforms", 0, "filter"), "y").text())
                .isEqualTo(PIPELINE.replace("'x > 1'", "'y'"));
        assertThat(editor().set(List.of("transforms", 0, "filter"), "y\nz").text())
                .isEqualTo(PIPELINE.replace("'x > 1'  # why", "|-  # why\n      y\n      z"));
        assertThat(editor().set(List.of("transforms", 1, "js"), "a;\n\nb;\n").text())
                .isEqualTo(PIPELINE.replace("return record;", "a;\n\n      b;"));
    }

    @Test
    void addsAndRemovesInTheStyleThatIsThere() {
        assertThat(editor().set(List.of("transforms", 1, "set", "t"), "a ? b : c")
                        .text())
                .isEqualTo(PIPELINE.replace("r: s", "r: s, t: \"a ? b : c\""));
        assertThat(editor().remove(List.of("transforms", 1, "set", "p")).text())
                .isEqualTo(PIPELINE.replace("p: q, ", ""));
        assertThat(editor().insert(List.of("transforms"), 0, Map.of("name", "c"))
                        .text())
                .isEqualTo(PIPELINE.replace("  # The", "  - name: c\n\n  # The"));
        assertThat(editor().insert(List.of("transforms"), 2, Map.of("name", "c"))
                        .remove(List.of("transforms", 2))
                        .text())
                .isEqualTo(PIPELINE);
    }

    @Test
    void takesANewKeyInAnOldPlaceForARename() {
        assertThat(new YamlEditor("a: 1 # one\n").set(List.of(), Map.of("b", 1)).text())
                .isEqualTo("b: 1 # one\n");
    }

    @Test
    void makesWhatIsMissing() {
        assertThat(new YamlEditor("# Empty.")
                        .insert(List.of("a", "rows"), 0, Map.of("id", 1))
                        .text())
                .isEqualTo("# Empty.\na:\n  rows:\n    - {id: 1}\n");
    }

    @Test
    void writesOutAnAliasAndKeepsAnAnchor() {
        String text = "a: &x {p: 1}\nb: *x\nc: &y one\nd: *y\n";
        assertThat(new YamlEditor(text).set(List.of("b", "p"), 2).text())
                .isEqualTo(text.replace("b: *x", "b:\n  p: 2"));
        assertThat(new YamlEditor(text).set(List.of("c"), "two").get(List.of("d")))
                .isEqualTo("two");
        assertThatThrownBy(() -> new YamlEditor(text).remove(List.of("a")))
                .isInstanceOf(EditException.class)
                .hasMessageContaining("line 1");
    }

    @Test
    void doesNotLetAScriptSwallowAComment() {
        assertThat(new YamlEditor("a: x\n    # deep\n")
                        .set(List.of("a"), "p\nq")
                        .text())
                .isEqualTo("a: \"p\\nq\"\n    # deep\n");
    }

    @Test
    void refusesTextThatIsNotYaml() {
        assertThatThrownBy(() -> new YamlEditor("a: [")).isInstanceOf(EditException.class);
    }
}
