package dev.cannery.ai.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cannery.ai.internal.dispatch.Model;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model behind one of the protocols. It asks again after a bad answer. */
public abstract class RemoteModel implements Model {
    private final RunContext context;
    private final ModelService service;
    private final Client client;
    private final ContextWindow window;

    protected RemoteModel(RunContext context, ModelService service, String route) {
        this.context = context;
        this.service = service;
        this.client = new Client(context, service, route);
        this.window = new ContextWindow(text -> tokensRead(client.post(request(List.of(text), null))));
    }

    /**
     * Completes a request for these inputs.
     *
     * @param objection what was wrong with the last answer to them, if there was one
     */
    protected abstract void write(ObjectNode request, List<String> inputs, @Nullable BadRowException objection);

    /** The answers in a reply, or a {@link BadRowException} that says what is wrong with them. */
    protected abstract List<byte[]> read(JsonNode reply, int count);

    @Override
    public final List<byte[]> answer(List<String> inputs) throws InterruptedException {
        window.checkBatch(inputs);
        BadRowException objection = null;
        for (int tries = 1; ; tries++) {
            JsonNode reply = client.post(request(inputs, objection));
            window.check(inputs, tokensRead(reply));
            try {
                return read(reply, inputs.size());
            } catch (BadRowException e) {
                context.count("bad answers", 1);
                if (tries > service.requests().retries()) {
                    String when = tries == 1 ? "" : " in " + tries + " tries";
                    throw new BadRowException("the model gave no good answer" + when + ": " + describe(e), e.value());
                }
                objection = e;
            }
        }
    }

    static long tokensRead(JsonNode reply) {
        return reply.path("usage").path("prompt_tokens").asLong();
    }

    /** An objection's place and reason, without its value. */
    protected static String describe(BadRowException objection) {
        return (objection.field() == null ? "" : "in " + objection.field() + ", ") + objection.reason();
    }

    private ObjectNode request(List<String> inputs, @Nullable BadRowException objection) {
        ObjectNode request = client.body();
        write(request, inputs, objection);
        return request;
    }

    @Override
    public final String identity() {
        return client.place() + " " + request(List.of(""), null);
    }

    @Override
    public final int concurrency() {
        return service.requests().concurrency();
    }

    @Override
    public final void stop() {
        client.stop();
    }
}
