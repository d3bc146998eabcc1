package dev.cannery.codegen.internal.tools.test;

import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import java.util.List;
import java.util.Optional;

/**
 * A test that has been checked against its plan.
 *
 * @param fails a part of the message with which the run must stop
 */
public record PipelineTest(
        String name, Position position, TrialOptions options, List<Expectation> expectations, Optional<String> fails) {}
