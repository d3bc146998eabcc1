package dev.cannery.internal.run;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Vertex;

/** What the threads of a run read in turn: a source's rows, or an operator's results. */
public abstract class Splits<P> {
    /** A reader whose rows enter this worker. */
    abstract Source.Reader<P> reader(Worker worker) throws Exception;

    public static <P> Splits<P> of(Vertex.Read vertex, Source<P> source) {
        return new Splits<>() {
            @Override
            Source.Reader<P> reader(Worker worker) throws Exception {
                return source.reader(new WorkerInputs(worker, vertex));
            }
        };
    }

    static <P> Splits<P> of(Vertex.Operate vertex, OperatorContext.Parts<P> results) {
        return new Splits<>() {
            @Override
            Source.Reader<P> reader(Worker worker) throws Exception {
                return results.reader(new WorkerOutlet(worker, vertex, worker.run.graph.hasChanges()));
            }
        };
    }
}
