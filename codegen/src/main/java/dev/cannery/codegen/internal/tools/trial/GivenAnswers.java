package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.Deque;

/** Stands in for a model. As a model does, it leaves an old row's columns empty. */
final class GivenAnswers implements Transform {
    private final Output output;
    private final Deque<Row> answers;

    /** Takes the answers that are left, which the node's other tables draw on too. */
    GivenAnswers(TransformContext context, Deque<Row> answers) {
        this.output = context.output();
        this.answers = answers;
    }

    @Override
    public void process(Row input) {
        if (!input.envelope().kind().isOld()) {
            Row answer = answers.poll();
            if (answer == null) {
                throw new RunException("it gets more rows than it was given answers");
            }
            for (Column column : answer.schema().columns()) {
                output.row().cell(column).copyFrom(answer.cell(column));
            }
        }
        output.emit();
    }
}
