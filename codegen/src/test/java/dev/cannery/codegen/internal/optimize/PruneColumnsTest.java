package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PruneColumnsTest {
    private final Rule rule = new PruneColumns();

    @Test
    void anOperatorHoldsOnlyWhatIsReadAfterIt() {
        String yaml = Plans.people("""
                - {name: sorted, sort: [age]}
                - {name: n, select: [name]}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                parallel sort for sorted (sort)
                  takes id, age, name, mail, born of table people
                stage, table people
                  n (select), no code
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                  only checks id, mail, born
                stage, table people
                  sorted (sort), no code
                parallel sort for sorted (sort)
                  takes age, name of table people
                stage, table people
                  n (select), no code
                """);
    }

    @Test
    void aColumnThatNobodyReadsIsComputedOnlyIfThatCanFail() {
        String yaml = Plans.people("""
                - {name: n, set: {months: record.age * 12, next: record.id + 1}}
                - {name: few, select: [name]}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (set)
                    months = age * 12
                    emit
                  n (set)
                    next = id + 1
                    emit
                  few (select), no code
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                  only checks age, mail, born
                stage, table people
                  n (set), no code
                  n (set)
                    next = id + 1
                    emit
                  few (select), no code
                """);
    }

    @Test
    void aPluginThatDoesNotSayWhatItReadsGetsAllColumns() {
        String yaml = Plans.people("""
                - {name: n, java: {code: "record.mail();"}}
                - {name: sorted, sort: [age]}
                - {name: few, select: [name]}
                """);
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (java), by its own runtime
                parallel sort for sorted (sort)
                  takes id, age, name, mail, born of table people
                stage, table people
                  few (select), no code
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                stage, table people
                  n (java), by its own runtime
                  sorted (sort), no code
                parallel sort for sorted (sort)
                  takes age, name of table people
                stage, table people
                  few (select), no code
                """);
    }

    @Test
    void aRejectedRowIsShownWhole() {
        String yaml = Plans.people("""
                - {name: sorted, sort: [age]}
                - {name: n, on_error: reject, set: {next: record.id + 1}}
                - {name: few, select: [next]}
                """).replace("sinks: [", "sinks: [{name: bad, input: n.rejects, file: bad.csv}, ");
        assertThat(Plans.before(yaml)).isEqualTo("""
                source people, table people
                parallel sort for sorted (sort)
                  takes id, age, name, mail, born of table people
                stage, table people
                  n (set)
                    next = id + 1
                    emit
                  few (select), no code
                """);
        assertThat(Plans.after(rule, yaml)).isEqualTo("""
                source people, table people
                parallel sort for sorted (sort)
                  takes id, age, name, mail, born of table people
                stage, table people
                  n (set)
                    next = id + 1
                    emit
                  few (select), no code
                """);
    }
}
