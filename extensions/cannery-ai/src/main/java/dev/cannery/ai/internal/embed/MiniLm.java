package dev.cannery.ai.internal.embed;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import dev.cannery.ai.internal.chunk.Cutter;
import dev.cannery.api.run.RunException;
import dev.langchain4j.model.embedding.onnx.allminilml6v2.AllMiniLmL6V2EmbeddingModel;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's all-MiniLM-L6-v2. That silently ignores what follows the first 128 tokens, so a longer text is embedded
 * here in parts, and gets their mean.
 */
final class MiniLm {
    /** Two of the 128 mark the start and the end. */
    private static final int WINDOW = 126;

    private static @Nullable MiniLm instance;

    private final AllMiniLmL6V2EmbeddingModel model;
    private final HuggingFaceTokenizer tokenizer;

    private MiniLm() throws IOException, OrtException {
        // Else making a tokenizer probes the EC2 metadata address, reports to DJL's makers, and may download a library.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        // The libraries log through SLF4J, which would complain that the jar has no logger.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        OrtEnvironment.getEnvironment().setTelemetry(false);
        this.model = new AllMiniLmL6V2EmbeddingModel(Runnable::run);
        try (InputStream vocabulary = model.getClass().getResourceAsStream("/all-minilm-l6-v2-tokenizer.json")) {
            this.tokenizer = HuggingFaceTokenizer.newInstance(
                    vocabulary, Map.of("truncation", "false", "padding", "false", "addSpecialTokens", "false"));
        }
    }

    static synchronized MiniLm get() {
        try {
            instance = instance == null ? new MiniLm() : instance;
            return instance;
        } catch (IOException | OrtException | RuntimeException | LinkageError e) {
            throw new RunException(
                    "cannot load " + LocalEmbeddings.NAME + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    /** A vector of length 1, or an empty one if the text has no token. */
    float[] embed(String text) {
        int tokens = count(text);
        if (tokens == 0) {
            return new float[0];
        } else if (tokens <= WINDOW) {
            return model.embed(text).content().vector();
        }
        int parts = tokens / WINDOW + 1;
        double[] sum = new double[model.dimension()];
        for (String part : new Cutter(text.codePointCount(0, text.length()) / parts + 1, 0).cut(text)) {
            float[] vector = embed(part);
            int weight = count(part);
            for (int i = 0; i < vector.length; i++) {
                sum[i] += (double) vector[i] * weight;
            }
        }
        double length = Math.sqrt(Arrays.stream(sum).map(value -> value * value).sum());
        float[] mean = new float[sum.length];
        for (int i = 0; i < mean.length; i++) {
            mean[i] = (float) (sum[i] / length);
        }
        return mean;
    }

    private int count(String text) {
        return tokenizer.encode(text).getIds().length;
    }
}
