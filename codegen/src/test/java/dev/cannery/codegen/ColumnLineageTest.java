package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.Problem;
import dev.cannery.codegen.internal.tools.lineage.OpenLineageJson;
import dev.cannery.codegen.testing.BuiltPipeline;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The facet, as OpenLineage's own classes read it. */
class ColumnLineageTest {
    @TempDir
    private Path folder;

    private OpenLineage.ColumnLineageDatasetFacet facet(String transforms) throws IOException {
        Files.writeString(folder.resolve("shop.yaml"), """
                sources:
                  - {name: orders, file: o.csv, schema: {fields: {id: int, user: int, price: int, qty: int, paid: boolean}}}
                  - {name: users, file: u.csv, schema: {fields: {user: int, city: string}}}
                sinks: [{name: out, tables: orders, file: out.csv}]
                transforms:
                """ + transforms);
        Compilation compilation = BuiltPipeline.compile(folder, BuildEnvironment.empty());
        assertThat(compilation.problems().of(Problem.Severity.ERROR)).isEmpty();
        JsonNode output = OpenLineageClientUtils.newObjectMapper()
                .readTree(OpenLineageJson.of(compilation.plans().get(0)))
                .get("outputs")
                .get(0);
        OpenLineage.OutputDataset dataset =
                OpenLineageClientUtils.fromJson(output.toString(), new TypeReference<>() {});
        assertThat(dataset.getNamespace()).isEqualTo("cannery://shop/out");
        return dataset.getFacets().getColumnLineage();
    }

    private static List<String> inputs(List<OpenLineage.InputField> fields) {
        return fields.stream()
                .map(field -> field.getName() + "." + field.getField() + " "
                        + field.getTransformations().get(0).getType() + " "
                        + field.getTransformations().get(0).getSubtype())
                .toList();
    }

    private static List<String> inputs(OpenLineage.ColumnLineageDatasetFacet facet, String column) {
        return inputs(facet.getFields().getAdditionalProperties().get(column).getInputFields());
    }

    @Test
    void tracesDirectAndIndirectInputs() throws IOException {
        var facet = facet("""
                  - {name: a, tables: orders, filter: record.paid, rename: {id: number}, set: {total: record.price * record.qty, one: '1'}}
                  - {name: b, lookup: {into: orders, from: users, by: user, fields: [city]}}
                """);
        assertThat(inputs(facet, "number")).containsExactly("orders.id DIRECT IDENTITY");
        assertThat(inputs(facet, "total"))
                .containsExactly("orders.price DIRECT TRANSFORMATION", "orders.qty DIRECT TRANSFORMATION");
        assertThat(inputs(facet, "one")).isEmpty();
        assertThat(inputs(facet, "city")).singleElement().asString().startsWith("users.city DIRECT");
        assertThat(inputs(facet.getDataset()))
                .containsExactlyInAnyOrder(
                        "orders.paid INDIRECT FILTER", "orders.user INDIRECT JOIN", "users.user INDIRECT JOIN");
    }

    @Test
    void saysWhereItIsUnknown() throws IOException {
        var facet = facet("""
                  - {name: own, tables: orders, java: {fields: {x: int}, code: record.x(record.id());}, set: {y: record.x + record.qty}}
                """);
        assertThat(inputs(facet, "y")).containsExactly("orders.qty DIRECT TRANSFORMATION");
        assertThat(facet.getFields().getAdditionalProperties().get("y").getAdditionalProperties())
                .containsEntry("cannery_unknownAt", List.of("own"));
        assertThat(facet.getFields().getAdditionalProperties().get("id").getAdditionalProperties())
                .isEmpty();
    }
}
