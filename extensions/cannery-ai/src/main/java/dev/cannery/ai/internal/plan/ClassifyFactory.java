package dev.cannery.ai.internal.plan;

import com.google.auto.service.AutoService;
import dev.cannery.ai.internal.chat.Question;
import dev.cannery.ai.internal.http.RequestOptions;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Inline;
import dev.cannery.api.plan.Names;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Secret;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@AutoService(Factory.class)
public final class ClassifyFactory extends ModelFactory<ClassifyFactory.Options> {
    @Doc("Has a language model give each row a label, with a confidence, a rationale and a flag for review.")
    @Example(
            fields = "text: string",
            yaml = """
                    classify:
                      endpoint: http://127.0.0.1:11434/v1
                      model: llama3.2
                      labels: {billing: Charges and refunds, bug: Something does not work}
                      fields: [text]
                      into: team
                    """,
            in = "{\"text\": \"I was charged twice\"}",
            out = "{\"text\": \"I was charged twice\", \"team\": \"billing\", \"team_confidence\": 0.95,"
                    + " \"team_rationale\": \"It is about a charge.\", \"team_needs_review\": false}")
    public record Options(
            @Doc(ENDPOINT) Setting endpoint,
            @Doc(MODEL) Setting model,
            @Doc(API_KEY) @Secret Optional<Setting> apiKey,

            @Doc("A list of labels, or a mapping from each to its description.") @Names @Range(min = 2)
            Map<String, String> labels,

            @Doc("Further instructions.") Optional<Setting> prompt,
            @Doc(FIELDS) @Range(min = 1) List<Column> fields,

            @Doc(
                    "The column for the label. `<into>_confidence`, `<into>_rationale` and `<into>_needs_review` follow it.")
            @Default("label")
            String into,

            @Doc(REVIEW_BELOW) @Default("0.7") @Range(min = 0, max = 1)
            double reviewBelow,

            @Doc(SEND_SENSITIVE) @Default("false") boolean sendSensitive,
            @Inline RequestOptions requests)
            implements ServiceOptions {}

    @Override
    public String key() {
        return "classify";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public String title() {
        return "Classify rows";
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        ask(
                service(options.endpoint(), options.model(), options, options.fields(), planning),
                new Question(
                        options.prompt(), options.labels(), Type.STRING.notNull(), Optional.of(options.reviewBelow())),
                options.fields(),
                options.into(),
                planning);
    }
}
