package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HoistInvariantsTest {
    private final Rule rule = new HoistInvariants();

    @Test
    void whatDependsOnParamsIsComputedOnce() {
        String yaml = Plans.people("""
                - {name: recent, filter: "record.born > to_date(params.since, 'yyyy-MM-dd') && record.age > params.least * 6"}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  recent (filter)
                    if (born > parseDateTime(params.since, reader('yyyy-MM-dd'))) and (age > (params.least * 6))
                      emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  recent (filter)
                    if (born > once(parseDateTime(params.since, reader('yyyy-MM-dd')))) and (age > once(params.least * 6))
                      emit
                """);
    }

    @Test
    void theClockOfABoundedRunStandsStill() {
        String yaml = Plans.people("""
                - {name: n, filter: "record.born < now() - duration('24h')"}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (filter)
                    if born < subtract(now(), duration('24h'))
                      emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (filter)
                    if born < once(subtract(now(), duration('24h')))
                      emit
                """);
    }

    @Test
    void chanceIsDrawnForEachRow() {
        String yaml = Plans.people("""
                - {name: n, sql: "SELECT RAND() * ${least} AS share FROM people"}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (sql)
                    share = multiply(rand(), cast(params.least as double))
                    emit
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (sql)
                    share = multiply(rand(), once(cast(params.least as double)))
                    emit
                """);
    }
}
