package dev.cannery.ai.internal.plan;

import dev.cannery.ai.internal.chat.Ask;
import dev.cannery.ai.internal.chat.Question;
import dev.cannery.ai.internal.http.ModelService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What the transforms that call a model have in common. */
abstract class ModelFactory<O extends Record> implements TransformFactory<O> {
    static final String CATEGORY = "Models";

    private static final Set<String> OWN_MEMBERS =
            Set.of("model", "messages", "response_format", "stream", "input", "encoding_format");

    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)https?://(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?([/?].*)?");

    @Override
    public final String category() {
        return CATEGORY;
    }

    @Override
    public final Lineage lineage() {
        return Lineage.ROW_PRESERVING;
    }

    @Override
    public final Shape shape() {
        return Shape.ASYNC;
    }

    /** Not even a vector is: servers' arithmetic varies, and an old row has none. */
    @Override
    public final boolean deterministic() {
        return false;
    }

    /** Checks the options of a server that will be sent these columns. */
    static ModelService service(
            Setting endpoint, Setting model, ServiceOptions options, Collection<Column> sent, Planning planning) {
        try {
            endpoint.constant().ifPresent(url -> ModelService.address(url, ""));
        } catch (IllegalArgumentException e) {
            planning.error(endpoint, String.valueOf(e.getMessage()), "write it like http://127.0.0.1:11434/v1");
        }
        for (String name : options.requests().parameters().keySet()) {
            if (OWN_MEMBERS.contains(name)) {
                planning.error(name, "the transform decides the request's '" + name + "' itself", "leave it out");
            }
        }
        if (options.requests().timeout().isZero()) {
            planning.error(planning.option("timeout"), "no reply comes in no time", "give a timeout such as 2m");
        }
        if (!options.sendSensitive()) {
            sent.stream()
                    .filter(Column::sensitive)
                    .forEach(column -> checkSensitive(column, isLocal(endpoint, model), planning));
        }
        return new ModelService(endpoint, model, options.apiKey(), options.requests());
    }

    private static void checkSensitive(Column column, boolean local, Planning planning) {
        String problem = "column '" + column.name() + "' is sensitive, and its values " + (local ? "will" : "would")
                + " be sent to the endpoint";
        String hint = "leave it out of fields, or add send_sensitive: true if that server may see them";
        if (local) {
            planning.warning(column, problem, hint);
        } else {
            planning.error(column, problem, hint);
        }
    }

    /** Whether no param can lead the request off this machine. Ollama passes on those for its cloud models. */
    private static boolean isLocal(Setting endpoint, Setting model) {
        return endpoint.constant()
                        .filter(url -> LOOPBACK.matcher(url).matches())
                        .isPresent()
                && model.constant()
                        .filter(name -> !name.matches("(?i).*[-:]cloud"))
                        .isPresent();
    }

    /** Adds the columns of a question's answer, and names the runtime that fills them. */
    static void ask(
            ModelService service, Question question, List<Column> fields, String into, TransformPlanning planning) {
        Set<String> named = new HashSet<>();
        for (Column field : fields) {
            if (!named.add(field.name())) {
                planning.error(field, "'" + field.name() + "' is named twice", "name it once");
            }
        }
        Map<String, Type> types = new LinkedHashMap<>(Map.of(into, question.type()));
        if (question.reviewBelow().isPresent()) {
            types.put(into + "_confidence", Type.DOUBLE.notNull());
            types.put(into + "_rationale", Type.STRING.notNull());
            types.put(into + "_needs_review", Type.BOOLEAN.notNull());
        }
        boolean oldRows = planning.input().changes();
        List<Column> added = new ArrayList<>();
        types.forEach((name, type) -> added.add(
                planning.output().set(name, oldRows ? type.nullable() : type, fields.toArray(new Column[0]))));
        planning.runs(Ask.class, service, question, fields, added);
    }
}
