package dev.cannery.codegen.internal.tools.seatunnel;

import java.util.List;
import java.util.Optional;

/** Translates LLM and Embedding, for the providers that speak OpenAI's protocol. */
final class Models {
    private Models() {}

    static YamlMapping llm(Plugin plugin) {
        Conf options = plugin.options();
        return endpoint(plugin)
                .put("prompt", plugin.job().code(options.require("prompt")))
                .put(
                        "fields",
                        options.take("inference_columns")
                                .map(Conf::texts)
                                .orElseThrow(() -> new Unsupported(
                                        options.line,
                                        "it would send every column to the model; list them in inference_columns")))
                .put("into", options.text("output_column_name").orElse("llm_output"))
                .put("type", options.take("output_data_type").map(type -> Schemas.type(type)
                        .toString()));
    }

    static YamlMapping embed(Plugin plugin) {
        plugin.options().take("single_vectorized_input_number");
        return endpoint(plugin)
                .put("fields", plugin.options().require("vectorization_fields").pairs());
    }

    private static YamlMapping endpoint(Plugin plugin) {
        PipelineBuilder job = plugin.job();
        Conf options = plugin.options();
        String provider = options.choice("model_provider", "OPENAI");
        Optional<String> path = job.setting(options, "api_path", "openai.api_path");
        if (!List.of("OPENAI", "DEEPSEEK", "KIMIAI", "ZHIPU", "DOUBAO").contains(provider)
                || (path.isEmpty() && !provider.equals("OPENAI"))) {
            throw new Unsupported(
                    options.line, "the provider " + provider + " needs an api_path that speaks OpenAI's protocol");
        }
        job.dependencies.add("cannery-ai");
        return YamlMapping.of(
                        "endpoint",
                        path.map(url -> url.replaceFirst("/(chat/completions|embeddings)/?$", ""))
                                .orElse("https://api.openai.com/v1"))
                .put("model", job.setting(options.require("model")))
                .put("api_key", job.secret(options, "api_key", provider + " api key"));
    }
}
