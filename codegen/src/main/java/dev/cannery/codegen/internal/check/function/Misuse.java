package dev.cannery.codegen.internal.check.function;

import dev.cannery.api.data.BadRowException;
import java.util.List;
import java.util.function.Supplier;

/** Why a call cannot be made, for a front end to report at its own place. */
public final class Misuse extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int WHOLE_CALL = -1;

    private final int argument;
    private final String problem;
    private final String hint;

    Misuse(int argument, String problem, String hint) {
        super(problem, null, false, false);
        this.argument = argument;
        this.problem = problem;
        this.hint = hint;
    }

    static Misuse ofCall(String problem, String hint) {
        return new Misuse(WHOLE_CALL, problem, hint);
    }

    /** Works on a constant argument now, as every row would. */
    static <T> T unlessBad(int argument, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadRowException e) {
            throw ofConstant(argument, e);
        }
    }

    static Misuse ofConstant(int argument, BadRowException failure) {
        return new Misuse(
                argument, String.valueOf(failure.getMessage()), "this constant would make every row a bad one");
    }

    /** The one of the call's arguments that is at fault, or else the call itself. */
    public <T> T culprit(T call, List<? extends T> arguments) {
        return argument == WHOLE_CALL ? call : arguments.get(argument);
    }

    public String problem() {
        return problem;
    }

    public String hint() {
        return hint;
    }
}
