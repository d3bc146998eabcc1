package dev.cannery.ai.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.ai.internal.http.Json;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reusable cells of one answer to a question, which hold nothing that the question does not allow. */
final class AnswerCells {
    /** Where a server does not hold the model to the schema, the object often comes in one of Markdown's code fences. */
    private static final Pattern FENCED = Pattern.compile("(?s)[^`{]*+`{3,}+\\w*+\\s*+(\\{.*})\\s*+`{3,}+[^`{]*+");

    private final Question question;
    private final Schema schema;
    private final StructCell cells;

    AnswerCells(Question question) {
        this.question = question;
        this.cells = (StructCell) Cell.of(question.form());
        this.schema = Schema.of(cells.type().fields());
    }

    /** Takes what the model wrote, or throws a {@link BadRowException}. */
    void read(String content) {
        Matcher fenced = FENCED.matcher(content);
        JsonNode json = Json.parse(fenced.matches() ? fenced.group(1) : content);
        if (!json.isObject()) {
            throw new BadRowException("expected one JSON object", content);
        }
        AnswerValues.read(json, cells);
        if (!question.labels().isEmpty() && !question.labels().containsKey(answer().value())) {
            throw new BadRowException(
                    "expected one of the labels "
                            + String.join(", ", question.labels().keySet()),
                    answer());
        }
        if (question.reviewBelow().isPresent()
                && (confidence().get() < 0 || confidence().get() > 1)) {
            throw new BadRowException("expected a confidence from 0 to 1", confidence());
        }
    }

    Cell answer() {
        return field(Question.ANSWER);
    }

    DoubleCell confidence() {
        return (DoubleCell) field(Question.CONFIDENCE);
    }

    Cell rationale() {
        return field(Question.RATIONALE);
    }

    boolean needsReview() {
        return ((BooleanCell) field(Question.UNSURE)).get()
                || confidence().get() < question.reviewBelow().orElseThrow();
    }

    private Cell field(String name) {
        return cells.field(schema.indexOf(name));
    }
}
