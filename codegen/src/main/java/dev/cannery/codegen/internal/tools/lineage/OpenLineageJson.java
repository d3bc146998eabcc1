package dev.cannery.codegen.internal.tools.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a plan's column lineage as the {@code outputs} of an OpenLineage event: one dataset for each sink and table. A
 * dataset's namespace is {@code cannery://PIPELINE/NODE} and its name the table's, since paths and URLs wait for the run.
 */
public final class OpenLineageJson {
    private static final String PRODUCER = "urn:dev.cannery:codegen";
    private static final String SCHEMA =
            "https://openlineage.io/spec/facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/ColumnLineageDatasetFacet";

    private final Plan plan;

    private OpenLineageJson(Plan plan) {
        this.plan = plan;
    }

    /** Makes a folder hold one file for each plan, and no other. */
    public static void write(List<Plan> plans, Path folder) throws IOException {
        try (Stream<Path> old = Files.list(Files.createDirectories(folder))) {
            for (Path file : old.toList()) {
                Files.delete(file);
            }
        }
        for (Plan plan : plans) {
            Files.writeString(folder.resolve(plan.name() + ".json"), of(plan));
        }
    }

    public static String of(Plan plan) {
        ColumnLineage lineage = new ColumnLineage(plan);
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        ArrayNode outputs = root.putArray("outputs");
        OpenLineageJson writer = new OpenLineageJson(plan);
        for (Step step : plan.steps()) {
            if (step instanceof Step.Write) {
                Edge edge = step.inputs().get(0);
                ObjectNode dataset = writer.dataset(
                        outputs.addObject(), step.node(), edge.table().name());
                writer.facet(dataset.putObject("facets").putObject("columnLineage"), lineage.of(edge));
            }
        }
        return root.toPrettyString().replace("\r\n", "\n") + "\n";
    }

    private ObjectNode dataset(ObjectNode json, String node, String table) {
        return json.put("namespace", "cannery://" + plan.name() + "/" + node).put("name", table);
    }

    private void facet(ObjectNode facet, ColumnLineage.Traced traced) {
        facet.put("_producer", PRODUCER).put("_schemaURL", SCHEMA);
        ObjectNode fields = facet.putObject("fields");
        traced.columns().forEach((name, ancestry) -> inputs(fields.putObject(name), "inputFields", ancestry));
        inputs(facet, "dataset", traced.rows());
    }

    private void inputs(ObjectNode parent, String key, Ancestry ancestry) {
        ArrayNode inputs = parent.putArray(key);
        for (Ancestry.Link link : ancestry.links()) {
            ObjectNode how = dataset(inputs.addObject(), link.source(), link.table())
                    .put("field", link.column())
                    .putArray("transformations")
                    .addObject();
            how.put("type", link.bearing().isDirect() ? "DIRECT" : "INDIRECT");
            if (link.bearing() != Ancestry.Bearing.OTHER) {
                how.put("subtype", link.bearing().name());
            }
        }
        if (!ancestry.unknown().isEmpty()) {
            ancestry.unknown().forEach(parent.putArray("cannery_unknownAt")::add);
        }
    }
}
