package dev.cannery.ai.internal.embed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cannery.ai.internal.http.ModelService;
import dev.cannery.ai.internal.http.RemoteModel;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunContext;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Speaks the embeddings protocol. */
final class RemoteEmbeddings extends RemoteModel {
    private final int batchSize;

    RemoteEmbeddings(RunContext context, ModelService service, int batchSize) {
        super(context, service, "embeddings");
        this.batchSize = batchSize;
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    protected void write(ObjectNode request, List<String> inputs, @Nullable BadRowException objection) {
        ArrayNode texts = request.put("encoding_format", "float").putArray("input");
        inputs.forEach(texts::add);
    }

    /** Vectors are matched to texts by their indexes, since the protocol promises no order. */
    @Override
    protected List<byte[]> read(JsonNode reply, int count) {
        JsonNode data = reply.path("data");
        SortedMap<Integer, byte[]> vectors = new TreeMap<>();
        for (JsonNode item : data) {
            vectors.put(item.path("index").asInt(-1), vector(item.path("embedding")));
        }
        if (data.size() != count
                || vectors.size() != count
                || vectors.firstKey() != 0
                || vectors.lastKey() != count - 1) {
            throw new BadRowException("the reply does not hold one vector for each text");
        }
        return List.copyOf(vectors.values());
    }

    private static byte[] vector(JsonNode numbers) {
        float[] vector = new float[numbers.size()];
        boolean sound = vector.length > 0;
        for (int i = 0; i < vector.length; i++) {
            vector[i] = numbers.path(i).floatValue();
            sound &= numbers.path(i).isNumber() && Float.isFinite(vector[i]);
        }
        if (!sound) {
            throw new BadRowException("a vector in the reply is not an array of floats");
        }
        return Vectors.toBytes(vector);
    }
}
