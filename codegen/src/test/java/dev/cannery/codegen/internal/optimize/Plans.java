package dev.cannery.codegen.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.display.PlanText;
import java.nio.file.Path;
import java.util.List;

/** Shows what one rule makes of a pipeline. */
final class Plans {
    private static final Catalog CATALOG = new Catalog(Plans.class.getClassLoader());

    private Plans() {}

    /** A pipeline with these transforms between a file of people and a file. */
    static String people(String transforms) {
        return """
                params: {least: {type: int, default: 3}, since: '2024-03-05', pattern: '^a'}
                sources:
                  - name: people
                    file: in.csv
                    schema:
                      fields: {id: bigint, age: int, name: string, mail: string, born: date}
                transforms:
                %s
                sinks: [{name: out, file: out.csv}]
                """.formatted(transforms.indent(2));
    }

    static String before(String yaml) {
        return text(yaml, Optimizer.NONE);
    }

    static String after(Rule rule, String yaml) {
        return text(yaml, new Optimizer(List.of(rule)));
    }

    private static String text(String yaml, Optimizer optimizer) {
        Compilation compilation = new Compiler(CATALOG, BuildEnvironment.empty())
                .compile(List.of(new SourceFile(Path.of("p.yaml"), yaml)));
        assertThat(compilation.problems().hasErrors())
                .withFailMessage(compilation.problems()::report)
                .isFalse();
        return PlanText.of(Compiler.lower(compilation.plans().get(0), optimizer));
    }
}
