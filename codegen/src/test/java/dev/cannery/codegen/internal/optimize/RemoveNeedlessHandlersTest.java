package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RemoveNeedlessHandlersTest {
    private final Rule rule = new RemoveNeedlessHandlers();

    @Test
    void onlyWhatCanOverflowMayFail() {
        String yaml = Plans.people("""
                - {name: adults, filter: record.age >= 18}
                - {name: narrow, set: {months: record.age * 12}}
                - {name: wide, set: {next: record.id + 1}}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  adults (filter)
                    if age >= 18
                      emit
                  narrow (set)
                    months = age * 12
                    emit
                  wide (set)
                    next = id + 1
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  adults (filter), cannot fail
                    if age >= 18
                      emit
                  narrow (set), cannot fail
                    months = age * 12
                    emit
                  wide (set)
                    next = id + 1
                    emit
                """);
    }

    @Test
    void aTryOfWhatCannotFailIsTheValueItself() {
        String yaml = Plans.people("""
                - {name: n, sql: "SELECT TRY_CAST(age AS BIGINT) AS wide, TRY_CAST(name AS INT) AS number FROM people"}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (sql)
                    wide = try(cast(age as bigint), null)
                    number = try(cast(name as int), null)
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (sql), cannot fail
                    wide = cast(age as bigint)
                    number = try(cast(name as int), null)
                    emit
                """);
    }
}
