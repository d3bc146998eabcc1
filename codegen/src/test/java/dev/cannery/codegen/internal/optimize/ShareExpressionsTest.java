package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShareExpressionsTest {
    private final Rule rule = new ShareExpressions();

    @Test
    void aValueIsKeptFromOneNodeForTheNextUnderAnyName() {
        String yaml = Plans.people("""
                - {name: known, filter: "record.mail.lowerAscii() != 'none'"}
                - {name: n, rename: {mail: address}, set: {key: record.address.lowerAscii()}}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  known (filter)
                    if not(lowerAscii(mail) == 'none')
                      emit
                  n (rename), no code
                  n (set)
                    key = lowerAscii(address)
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  known (filter)
                    if not((#1 := lowerAscii(mail)) == 'none')
                      emit
                  n (rename), no code
                  n (set)
                    key = #1
                    emit
                """);
    }

    @Test
    void aValueIsKeptWithinAnExpression() {
        String yaml = Plans.people("""
                - {name: n, set: {square: (record.id + 1) * (record.id + 1)}}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (set)
                    square = (id + 1) * (id + 1)
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (set)
                    square = (#1 := id + 1) * #1
                    emit
                """);
    }

    @Test
    void aColumnThatWasReplacedIsAnotherValue() {
        String yaml = Plans.people("""
                - {name: n, set: {a: record.id + 1, id: record.age, b: record.id + 1}}
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }

    @Test
    void whatARowMayNotHaveComputedIsNotReused() {
        String yaml = Plans.people("""
                - {name: either, filter: "record.age > 1 || record.id * 2 > 1"}
                - {name: absorbed, filter: "record.id * 3 > 1 || record.age > 1"}
                - {name: n, set: {twice: record.id * 2, thrice: record.id * 3}}
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }

    @Test
    void chanceIsDrawnEachTime() {
        String yaml = Plans.people("""
                - {name: n, sql: "SELECT ABS(RAND()) AS a, ABS(RAND()) AS b FROM people"}
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }
}
