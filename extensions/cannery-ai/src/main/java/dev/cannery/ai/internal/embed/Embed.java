package dev.cannery.ai.internal.embed;

import dev.cannery.ai.internal.dispatch.Dispatcher;
import dev.cannery.ai.internal.dispatch.Model;
import dev.cannery.ai.internal.http.ModelService;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.TransformContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Adds a vector for each of some text columns. It stays null for blank text, and in the old rows of a change stream. */
public final class Embed implements AsyncTransform<List<byte[]>> {
    private static final CompletableFuture<byte[]> NO_VECTOR = CompletableFuture.completedFuture(new byte[0]);

    private final Output output;
    private final List<TextCell> texts;
    private final List<ArrayCell> vectors;
    private final Dispatcher dispatcher;

    /** With no service, the model runs in this process. */
    public Embed(
            TransformContext context,
            Optional<ModelService> service,
            int batchSize,
            List<Column> from,
            List<Column> into) {
        this.output = context.output();
        this.texts = from.stream()
                .map(column -> context.input().cell(column, TextCell.class))
                .toList();
        this.vectors = into.stream()
                .map(column -> output.row().cell(column, ArrayCell.class))
                .toList();
        Model model = service.isPresent()
                ? new RemoteEmbeddings(context, service.get(), batchSize)
                : new LocalEmbeddings(context.threads());
        this.dispatcher = Dispatcher.of(context, model, from);
    }

    @Override
    public int maxInFlight() {
        return dispatcher.maxInFlight();
    }

    @Override
    public CompletionStage<List<byte[]>> start(Row input) throws IOException {
        List<CompletableFuture<byte[]>> answers = new ArrayList<>();
        for (TextCell cell : texts) {
            String text = cell.isNull() || input.envelope().kind().isOld() ? "" : cell.get();
            answers.add(text.isBlank() ? NO_VECTOR : dispatcher.ask(text, text));
        }
        return CompletableFuture.allOf(answers.toArray(new CompletableFuture<?>[0]))
                .thenApply(done -> answers.stream().map(CompletableFuture::join).toList());
    }

    @Override
    public void flush() {
        dispatcher.flush();
    }

    @Override
    public void finish(Row input, List<byte[]> answers) {
        for (int i = 0; i < vectors.size(); i++) {
            Vectors.fill(vectors.get(i), answers.get(i));
        }
        output.emit();
    }
}
