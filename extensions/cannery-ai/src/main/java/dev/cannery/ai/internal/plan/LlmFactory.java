package dev.cannery.ai.internal.plan;

import com.google.auto.service.AutoService;
import dev.cannery.ai.internal.chat.AnswerSchema;
import dev.cannery.ai.internal.chat.Question;
import dev.cannery.ai.internal.http.RequestOptions;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Inline;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Secret;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@AutoService(Factory.class)
public final class LlmFactory extends ModelFactory<LlmFactory.Options> {
    private static final double REVIEW_BELOW = 0.7;

    @Doc("Asks a language model about each row, and adds its answer as a typed column.")
    @Example(
            fields = "id: int, text: string",
            yaml = """
                    llm:
                      endpoint: http://127.0.0.1:11434/v1
                      model: llama3.2
                      prompt: How many items does the customer order?
                      fields: [text]
                      into: quantity
                      type: int
                    """,
            in = "{\"id\": 1, \"text\": \"A dozen, please\"}",
            out = "{\"id\": 1, \"text\": \"A dozen, please\", \"quantity\": 12}")
    public record Options(
            @Doc(ENDPOINT) Setting endpoint,
            @Doc(MODEL) Setting model,
            @Doc(API_KEY) @Secret Optional<Setting> apiKey,

            @Doc("The instructions. The row is sent apart from them.")
            Setting prompt,

            @Doc(FIELDS) @Range(min = 1) List<Column> fields,

            @Doc("The column for the answer.") @Default("answer")
            String into,

            @Doc("The answer's type. Unless it is `not null`, the model may answer null.") @Default("string")
            Type type,

            @Doc("Adds `<into>_confidence`, `<into>_rationale` and `<into>_needs_review`.") @Default("false")
            boolean review,

            @Doc(ServiceOptions.REVIEW_BELOW + " It needs `review`, and is 0.7 by default.") @Range(min = 0, max = 1)
            Optional<Double> reviewBelow,

            @Doc(SEND_SENSITIVE) @Default("false") boolean sendSensitive,
            @Inline RequestOptions requests)
            implements ServiceOptions {}

    @Override
    public String key() {
        return "llm";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public String title() {
        return "Ask a language model";
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        try {
            AnswerSchema.of(options.type());
        } catch (IllegalArgumentException e) {
            planning.error(
                    options.type(), String.valueOf(e.getMessage()), "use a string, a struct or an array of structs");
        }
        if (options.reviewBelow().isPresent() && !options.review()) {
            planning.error(planning.option("review_below"), "review_below has no effect here", "add review: true");
        }
        Optional<Double> reviewBelow =
                options.review() ? Optional.of(options.reviewBelow().orElse(REVIEW_BELOW)) : Optional.empty();
        ask(
                service(options.endpoint(), options.model(), options, options.fields(), planning),
                new Question(Optional.of(options.prompt()), Map.of(), options.type(), reviewBelow),
                options.fields(),
                options.into(),
                planning);
    }
}
