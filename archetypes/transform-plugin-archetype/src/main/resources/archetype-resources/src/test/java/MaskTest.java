package ${package};

import dev.cannery.testkit.TransformTest;
import org.junit.jupiter.api.Test;

/** Each run also tries empty input and missing fields, and checks the lineage and determinism that the factory declares. */
class MaskTest {
    @Test
    void hidesAllButTheLastFour() {
        TransformTest.of("${key}: card")
                .input("id: int, card: string", """
                        {"id": 1, "card": "0000111122223333"}
                        {"id": 2, "card": "12"}
                        {"id": 3, "card": null}
                        """)
                .run()
                .assertRows("""
                        {"id": 1, "card": "************3333"}
                        {"id": 2, "card": "12"}
                        {"id": 3, "card": null}
                        """)
                .assertLineage("in:1", "in:2", "in:3");
    }

    @Test
    void countsCharactersRatherThanBytes() {
        TransformTest.of("${key}: {field: name, keep: 1}")
                .input("name: string", """
                        {"name": "Zoë😀"}
                        """)
                .run()
                .assertRows("""
                        {"name": "***😀"}
                        """);
    }

    @Test
    void refusesAColumnThatIsNoText() {
        TransformTest.of("${key}: id").input("id: int").assertRefused("column 'id' is of type int");
    }
}
