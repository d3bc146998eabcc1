package dev.cannery.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformTestTest {
    private static TransformTest on(String node) {
        return TransformTest.of(node).input("n: int", "{\"n\":1}", "{\"n\":200}");
    }

    @Test
    void comparesRowsCountsOutputsAndLineage() {
        Result result = on("route: {big: record.n > 100}").run();
        result.assertRows("{\"n\": 1.0}").assertCount(1).assertLineage("in:1");
        result.output("big").assertRows("{\"n\":200}").assertLineage("in:2");
        assertThatThrownBy(() -> result.assertRows("{\"n\":2}")).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> result.assertCount(2)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> result.assertLineage("in:2")).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> result.output("small")).hasMessageContaining("no output 'small'");
    }

    @Test
    void offersBadRows() {
        Result result = on("cast: {n: tinyint}").run().assertRows("{\"n\":1}");
        assertThat(result.output("rejects").rows()).singleElement().asString().contains("\"origin\":\"in:2\"");
    }

    @Test
    void checksBuildErrors() {
        on("drop: [m]").assertRefused("no column 'm'");
        assertThatThrownBy(() -> on("filter: 'true'").assertRefused()).hasMessageContaining("no problem");
        assertThatThrownBy(() -> on("drop: [m]").run()).hasMessageContaining("no column 'm'");
    }

    @Test
    void passesAnHonestTransform() {
        on("faulty: none").run().assertRows("{\"n\":1,\"m\":null}", "{\"n\":200,\"m\":null}");
    }

    @ParameterizedTest
    @CsvSource({
        "faulty: drops, row_preserving",
        "faulty: adds, row_preserving",
        "faulty: reorders, row_preserving",
        "faulty: varies, deterministic",
        "faulty: crashes_on_null, on rows that lack 'n'",
        "faulty: crashes_on_empty, on no rows",
        "inventor: in:9, never inputs"
    })
    void holdsATransformToItsWord(String node, String complaint) {
        assertThatThrownBy(() -> on(node).run())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void findsAFactoryThatAssumesAColumn() {
        TransformTest test = TransformTest.of("inventor: ''").input("n: int, other: int", "{\"n\":1}");
        assertThatThrownBy(test::run).hasMessageContaining("on a table that lacks 'n'");
    }
}
