package dev.cannery.internal.operator;

import dev.cannery.internal.graph.Operator;

/** An operator that runs the copies of a transform which its environment opens, and closes them with itself. */
abstract class TransformOperator implements Operator {
    final OperatorEnvironment environment;

    TransformOperator(OperatorEnvironment environment) {
        this.environment = environment;
    }

    /** Only an operator whose results flow as its rows arrive has any to pass on. */
    @Override
    public void flush() throws Exception {}

    @Override
    public final void close() throws Exception {
        environment.close();
    }
}
