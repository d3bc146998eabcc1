package dev.cannery.benchmark;

import java.util.List;
import org.openjdk.jmh.infra.Blackhole;

/** One way to compute a formula, with the sample's rows already in its own form. */
interface Evaluator extends AutoCloseable {
    /** What is timed: the formula on every row. */
    void run(Blackhole results) throws Exception;

    /** What is checked: every row's result, as a Boolean, a Double or a String. */
    List<Object> results() throws Exception;

    @Override
    default void close() throws Exception {}
}
