package dev.cannery.codegen.internal.tools.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.trial.TrialCompiler;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import dev.cannery.codegen.internal.tools.trial.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DisplayTest {
    private final Compilation compilation = new Compiler(
                    new Catalog(getClass().getClassLoader()), BuildEnvironment.empty())
            .compile(List.of(new SourceFile(Path.of("shop.yaml"), """
                    description: Orders by size.
                    sources:
                      - name: orders
                        rows: [[1, "a\\e[2J\\u202e", "41"], [0, "", "42"], [20, 日本, null], [5, null, "43"]]
                        schema: {fields: {id: int not null, note: string, card: string}, primary_key: [id], sensitive: [card]}
                    transforms:
                      - {name: share, set: {share: 100 / record.id}, js: "return record;"}
                      - {name: size, route: {big: record.share > 50}}
                      - {name: sorted, input: [size, size.big], sort: [id], drop: [card]}
                    sinks:
                      - {name: out, file: out.csv}
                    """)));

    @Test
    void explains() {
        assertThat(Explanation.of(
                        compilation.plans().get(0),
                        Optimizer.ALL,
                        compilation.problems().notes()))
                .startsWith("""
                        Pipeline shop: Orders by size.

                        Graph
                          source     orders  rows
                          transform  share   set, js     <- orders
                          transform  size    route       <- share
                          transform  sorted  sort, drop  <- size, size.big
                          sink       out     file        <- sorted

                        orders
                          table orders (key id)
                            id    int not null
                            note  string
                            card  string        sensitive
                        """)
                .contains(
                        "share\n  the script is compiled to Java\n",
                        "  output big: table orders (key id)\n",
                        "  writes table orders (key id) to ")
                .endsWith("""
                        How it runs
                          source orders, table orders
                          stage, table orders
                            share (set)
                              share = 100 / id
                              emit
                            share (js), cannot fail
                              emit
                              return
                            size (route), cannot fail
                              if share > 50
                                emit to output 1
                              else
                                emit
                          parallel sort for sorted (sort)
                            takes id, note, card, share of table orders
                          stage, table orders
                            sorted (drop), no code
                        """);
    }

    @Test
    void previews() throws IOException {
        Plan plan = compilation.plans().get(0);
        Preview preview = new Preview(3, 40);
        try (TrialCompiler compiler = new TrialCompiler(getClass().getClassLoader())) {
            TrialResult result = compiler.run(plan, new TrialOptions());
            plan.spec().nodes().forEach(node -> preview.add(node, result.node(node.name())));
        }
        assertThat(preview.text())
                .startsWith("""
                        orders: table orders, 4 rows
                           id  note              card
                          int  string            string
                            1  a\\u001b[2J\\u202e  ***
                            0  ""                ***
                           20  日本              ***
                          and 1 more row
                        """)
                .contains(
                        "! bad row, which would stop a run: orders:2: column 'share': division by zero",
                        "size.big: table orders, 1 row\n",
                        "out (not written): table orders, 3 rows\n")
                .doesNotContain("\u001b", "\u202e", "41");
    }
}
