package dev.cannery.jdbc;

import dev.cannery.api.Pipeline;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Divisible;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Graph;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.SplitReader;
import dev.cannery.internal.run.fragment.Fragment;
import dev.cannery.internal.run.local.CompiledPipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A pipeline's one source, divided and read as an engine would. Its first column is a number. */
final class Shares implements AutoCloseable {
    private final CompiledPipeline pipeline;
    private final Graph graph;
    private final Vertex.Read read;
    private final Fragment survey;
    private final List<byte[]> shares;
    private final List<Long> numbers = new ArrayList<>();

    Shares(Pipeline pipeline, int workers) throws Exception {
        this.pipeline = (CompiledPipeline) pipeline;
        graph = this.pipeline.graph();
        read = (Vertex.Read) graph.vertices().get(0);
        survey = fragment();
        shares = ((Divisible) source(survey)).divide(workers);
    }

    int count() {
        return shares.size();
    }

    /** The first column of all the shares' rows. */
    List<Long> read() throws Exception {
        for (byte[] share : shares) {
            try (Fragment task = fragment()) {
                Source<?> source = source(task);
                ((Divisible) source).open(share);
                SplitReader<?> reader = task.splitReader(read, source);
                boolean more = true;
                while (more) {
                    more = reader.step();
                }
            }
        }
        return numbers;
    }

    private Source<?> source(Fragment fragment) {
        return fragment.make(read.node(), read.source(), fragment.context(read.node()));
    }

    private Fragment fragment() {
        Arguments arguments = new Arguments(pipeline.params(), Map.of(), Fixture.VARIABLES);
        return new Fragment(graph, arguments, Instant.EPOCH, 0, (vertex, input, row, refusals) -> writer(row));
    }

    private Sink.Writer writer(Row row) {
        return new Sink.Writer() {
            @Override
            public void write() {
                numbers.add(((IntegerCell) row.cell(0)).get());
            }

            @Override
            public int buffered() {
                return 0;
            }

            @Override
            public void flush() {}
        };
    }

    @Override
    public void close() {
        survey.close();
    }
}
