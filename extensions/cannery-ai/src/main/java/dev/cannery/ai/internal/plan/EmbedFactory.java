package dev.cannery.ai.internal.plan;

import com.google.auto.service.AutoService;
import dev.cannery.ai.internal.embed.Embed;
import dev.cannery.ai.internal.embed.LocalEmbeddings;
import dev.cannery.ai.internal.http.ModelService;
import dev.cannery.ai.internal.http.RequestOptions;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Inline;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Secret;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@AutoService(Factory.class)
public final class EmbedFactory extends ModelFactory<EmbedFactory.Options> {
    @Doc("Adds a vector for each of some text columns, as an `array<float>`. Null or blank text gives null.")
    @Example(
            fields = "text: string",
            yaml = """
                    embed: {fields: {vector: text}}
                    set: {dimensions: size(record.vector)}
                    drop: [vector]
                    """,
            in = "{\"text\": \"A can of peaches\"}\n{\"text\": null}",
            out = "{\"text\": \"A can of peaches\", \"dimensions\": 384}\n{\"text\": null, \"dimensions\": null}")
    public record Options(
            @Doc(ENDPOINT + " Without it, " + LocalEmbeddings.NAME + " runs in the jar.")
            Optional<Setting> endpoint,

            @Doc(MODEL) Optional<Setting> model,
            @Doc(API_KEY) @Secret Optional<Setting> apiKey,

            @Doc("Each new column, and the column of its text.") @Accepts(Kind.STRING) @Range(min = 1)
            Map<String, Column> fields,

            @Doc("The most texts in one request.") @Default("64") @Range(min = 1, max = 2048)
            int batchSize,

            @Doc(SEND_SENSITIVE) @Default("false") boolean sendSensitive,
            @Inline RequestOptions requests)
            implements ServiceOptions {}

    @Override
    public String key() {
        return "embed";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public String title() {
        return "Embed text";
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        List<Column> texts = List.copyOf(options.fields().values());
        Optional<ModelService> service = Optional.empty();
        if (options.endpoint().isEmpty()) {
            checkLocal(options, planning);
        } else if (options.model().isEmpty()) {
            planning.error(
                    options, "embed has an endpoint, but lacks the key 'model'", "add model: " + ServiceOptions.MODEL);
        } else {
            service = Optional.of(
                    service(options.endpoint().get(), options.model().get(), options, texts, planning));
        }
        List<Column> vectors = new ArrayList<>();
        options.fields()
                .forEach((name, text) -> vectors.add(planning.output().set(name, Type.array(Type.FLOAT), text)));
        planning.runs(Embed.class, service, options.batchSize(), texts, vectors);
    }

    private static void checkLocal(Options options, Planning planning) {
        options.model()
                .filter(model -> !model.toString().equalsIgnoreCase(LocalEmbeddings.NAME))
                .ifPresent(model -> planning.error(
                        model,
                        "the only model that runs in the jar is " + LocalEmbeddings.NAME,
                        "add the endpoint that serves this one, or leave model out"));
        if (options.apiKey().isPresent()
                || options.requests().requestsPerMinute().isPresent()
                || options.requests().maxRequests().isPresent()
                || !options.requests().parameters().isEmpty()) {
            planning.error(
                    options,
                    "api_key, parameters, requests_per_minute and max_requests need an endpoint",
                    "add endpoint, or leave them out to run the model in the jar");
        }
        planning.requireDependency(options, LocalEmbeddings.CLASS, LocalEmbeddings.ARTIFACT);
    }
}
