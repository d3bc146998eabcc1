package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FoldConstantsTest {
    private final Rule rule = new FoldConstants();

    @Test
    void whatDependsOnLiteralsBecomesOne() {
        String yaml = Plans.people("""
                - name: n
                  set:
                    tag: "'eu'.upperAscii() + '-' + record.name"
                    days: record.age * (52 * 7 + 1)
                    price: 1.50 * 3
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (set)
                    tag = concat(concat(upperAscii('eu'), '-'), name)
                    emit
                  n (set)
                    days = age * ((52 * 7) + 1)
                    emit
                  n (set)
                    price = 1.5 * 3
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (set)
                    tag = concat('EU-', name)
                    emit
                  n (set)
                    days = age * 365
                    emit
                  n (set)
                    price = 4.5
                    emit
                """);
    }

    @Test
    void aChoiceByALiteralBecomesItsBranch() {
        String yaml = Plans.people("""
                - {name: kept, filter: "1 < 2 && record.age > 17"}
                - {name: n, sql: "SELECT CASE WHEN 1 = 2 THEN name ELSE mail END AS shown FROM people WHERE 2 > 1"}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  kept (filter)
                    if (1 < 2) and (age > 17)
                      emit
                  n (sql)
                    if 2 > 1
                      emit
                  n (sql)
                    shown = conditional(1 == 2, name, mail)
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  kept (filter)
                    if age > 17
                      emit
                  n (sql), no code
                  n (sql)
                    shown = mail
                    emit
                """);
    }

    @Test
    void whatWouldFailIsLeftForTheRowsThatReachIt() {
        String yaml = Plans.people("""
                - {name: n, set: {share: "record.age > 200 ? 9223372036854775807 + 1 : 0"}}
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }

    @Test
    void aParamIsStillCheckedWhereNoRowUsesIt() {
        String yaml = Plans.people("- {name: n, filter: \"false && to_date(record.name, params.pattern) == null\"}");
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }

    @Test
    void chanceIsNotFolded() {
        String yaml = Plans.people("""
                - {name: n, sql: "SELECT UUID() AS token, RAND() AS share FROM people"}
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo(Plans.before(yaml));
    }
}
