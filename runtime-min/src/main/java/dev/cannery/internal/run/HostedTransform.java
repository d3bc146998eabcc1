package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.RuntimeConstructor;
import dev.cannery.internal.graph.StageContext;

/** A per-row plugin inside a stage, with its failures given a node and an origin. */
public final class HostedTransform implements StageContext.Hosted, AutoCloseable {
    private final TransformHost host;
    private final Row input;
    private final Transform transform;

    private interface Call {
        void run() throws Exception;
    }

    public HostedTransform(
            TransformHost host, RuntimeConstructor<TransformContext, Transform> runtime, Runnable... next) {
        this.host = host;
        this.input = host.input();
        for (int i = 0; i < next.length; i++) {
            host.connect(i, next[i]);
        }
        try {
            transform = runtime.make(host);
        } catch (Exception e) {
            throw Failures.of(host.node(), e);
        }
    }

    public String node() {
        return host.node();
    }

    @Override
    public Row output(int index) {
        return host.rows().get(index);
    }

    @Override
    public void process() {
        long before = host.emitted();
        try {
            transform.process(input);
            host.expectEmitted(before + 1);
        } catch (BadRowException e) {
            host.discard();
            throw e;
        } catch (Exception e) {
            throw Failures.at(input.envelope().origin(), host.node(), e);
        }
    }

    public void open() {
        betweenRows(transform::open);
    }

    public void endOfChange() {
        betweenRows(transform::endOfChange);
    }

    public void flush() {
        betweenRows(transform::flush);
    }

    public void endOfInput() {
        betweenRows(transform::endOfInput);
    }

    private void betweenRows(Call call) {
        long before = host.emitted();
        try {
            call.run();
            if (host.emitted() != before) {
                throw new RunException("a per-row transform may emit only while it processes a row");
            }
        } catch (Exception e) {
            throw Failures.of(host.node(), e);
        }
    }

    @Override
    public void close() throws Exception {
        transform.close();
    }
}
