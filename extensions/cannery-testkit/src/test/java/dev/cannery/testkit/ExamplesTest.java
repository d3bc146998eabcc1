package dev.cannery.testkit;

import dev.cannery.api.plan.Example;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.read.plugin.Role;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The examples of the reference page are true, and every built-in transform keeps its word on them. */
class ExamplesTest {
    @TestFactory
    Stream<DynamicTest> examples() {
        return new Catalog(getClass().getClassLoader())
                .of(Role.TRANSFORM).values().stream()
                        .filter(factory -> factory.options().isAnnotationPresent(Example.class))
                        .map(factory -> DynamicTest.dynamicTest(factory.key(), () -> {
                            Example example = factory.options().getAnnotation(Example.class);
                            TransformTest.of(example.yaml())
                                    .input(example.fields(), example.in())
                                    .run()
                                    .assertRows(example.out());
                        }));
    }
}
