package dev.cannery.ai.internal.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.ai.internal.dispatch.Dispatcher;
import dev.cannery.ai.internal.http.ModelService;
import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.TransformContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Adds a chat model's answer to each row. The columns stay null in the old rows of a change stream. */
public final class Ask implements AsyncTransform<Optional<byte[]>> {
    private final Output output;
    private final Codecs codecs;
    private final Row sent;
    private final List<Cell> added;
    private final AnswerCells form;
    private final Dispatcher dispatcher;

    /** Takes the columns to add: the answer, and with a review its confidence, rationale and flag. */
    public Ask(
            TransformContext context,
            ModelService service,
            Question question,
            List<Column> fields,
            List<Column> added) {
        this.output = context.output();
        this.codecs = Codecs.of(context);
        this.sent = new Row(
                Schema.of(fields),
                fields.stream().map(context.input()::cell).toList(),
                context.input().envelope());
        this.added = added.stream().map(output.row()::cell).toList();
        this.form = new AnswerCells(question);
        this.dispatcher = Dispatcher.of(context, new ChatModel(context, service, question), fields);
    }

    @Override
    public int maxInFlight() {
        return dispatcher.maxInFlight();
    }

    @Override
    public CompletionStage<Optional<byte[]>> start(Row input) throws IOException {
        return input.envelope().kind().isOld()
                ? CompletableFuture.completedFuture(Optional.empty())
                : dispatcher.ask(codecs.toJson(sent), AnswerKey.of(sent)).thenApply(Optional::of);
    }

    @Override
    public void finish(Row input, Optional<byte[]> answer) {
        if (answer.isPresent()) {
            form.read(new String(answer.get(), UTF_8));
            added.get(0).copyFrom(form.answer());
            if (added.size() > 1) {
                added.get(1).copyFrom(form.confidence());
                added.get(2).copyFrom(form.rationale());
                added.get(3).setValue(form.needsReview());
            }
        }
        output.emit();
    }
}
