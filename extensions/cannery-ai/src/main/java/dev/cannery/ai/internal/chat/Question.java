package dev.cannery.ai.internal.chat;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Setting;
import java.util.Map;
import java.util.Optional;

/**
 * What is asked of each row.
 *
 * @param labels the only answers allowed, with their descriptions; if there is none, any value of the type will do
 * @param reviewBelow if present, the model also gives a rationale and a confidence, and one below this needs review
 */
public record Question(Optional<Setting> prompt, Map<String, String> labels, Type type, Optional<Double> reviewBelow) {
    static final String ANSWER = "answer";
    static final String RATIONALE = "rationale";
    static final String CONFIDENCE = "confidence";
    static final String UNSURE = "unsure";

    /** The object that the model must write. The rationale comes first, so that the answer can follow from it. */
    Type form() {
        Column answer = new Column(ANSWER, type);
        return reviewBelow.isEmpty()
                ? Type.struct(answer).notNull()
                : Type.struct(
                                new Column(RATIONALE, Type.STRING.notNull()),
                                answer,
                                new Column(CONFIDENCE, Type.DOUBLE.notNull()),
                                new Column(UNSURE, Type.BOOLEAN.notNull()))
                        .notNull();
    }
}
