package dev.cannery.benchmark;

import java.util.List;

/** Who computes a formula. */
public enum Side {
    /** Cannery's generated Java. */
    COMPILED,
    /** cel-java, or GraalJS. */
    PEER,
    /** Cannery, with a script that it was told not to compile. */
    ENGINE;

    static List<Side> of(Formula formula) {
        return formula.isScript ? List.of(values()) : List.of(COMPILED, PEER);
    }

    Evaluator evaluator(Formula formula) throws Exception {
        return switch (this) {
            case COMPILED, ENGINE -> new StageRun(Stages.load(formula, this));
            case PEER -> formula.isScript ? new GraalJs(formula) : new CelJava(formula);
        };
    }
}
