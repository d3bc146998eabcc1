package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.FailureSites;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One method of a stage, while it is being written. Each call adds to the block that is open. */
public final class MethodCode {
    private final TreeEmitter emitter;
    private final MethodSpec.Builder signature;
    private Lines lines = new Lines();

    /** What may fail inside the open {@code try}, if there is one. */
    private FailureSites failures = FailureSites.NONE;

    /** The variable that names the column which is being computed, if the handler could not tell otherwise. */
    private @Nullable String column;

    private CodeBlock origin = CodeBlock.of("");

    MethodCode(TreeEmitter emitter, MethodSpec.Builder signature) {
        this.emitter = emitter;
        this.signature = signature;
    }

    /** Adds a statement that neither jumps nor declares. */
    public void statement(String format, Object... arguments) {
        add(new Line.Plain(CodeBlock.of(format + ";\n", arguments), false));
    }

    /** Adds a line that says where the code after it comes from. A method that is split off repeats it. */
    public void origin(CodeBlock line) {
        origin = line;
        add(new Line.Origin(line));
    }

    /** Adds a branch that leaves the method when it is done. */
    public void returnIf(CodeBlock condition, Runnable first) {
        Lines then = capture(() -> {
            first.run();
            add(new Line.Jump(Line.RETURN));
        });
        add(new Line.Branch(condition, then, new Lines()));
    }

    /** Adds a step's tree. */
    public void step(Statement body, StepScope scope) {
        StatementCode.emit(new StepCode(this, body, scope), body);
    }

    /** Whether the open block is inside {@link #rejectOnFailure}. */
    public boolean isCatching() {
        return !failures.isEmpty();
    }

    /** Adds code within a {@code try}, whose handler gives a node's counters the bad row and the column at fault. */
    public void rejectOnFailure(FailureSites sites, CodeBlock counters, CodeBlock row, Runnable body) {
        CodeBlock cause;
        if (sites.columns().isEmpty()) {
            cause = CodeBlock.of("$L", Line.CAUGHT);
        } else if (sites.columns().size() == 1 && !sites.elsewhere()) {
            cause = CodeBlock.of(
                    "$L.in($L)",
                    Line.CAUGHT,
                    Literals.text(sites.columns().iterator().next()));
        } else {
            column = emitter.stage().name("column");
            add(new Line.Declaration(TypeName.get(String.class), column, CodeBlock.of("null")));
            cause = CodeBlock.of("$L, $L", Line.CAUGHT, column);
        }
        failures = sites;
        Lines tried = capture(body);
        failures = FailureSites.NONE;
        column = null;
        add(new Line.Guard(tried, new Line.Plain(CodeBlock.of("$L.reject($L, $L);\n", counters, row, cause), false)));
    }

    /** Adds the code that fills a column, such that a failure in it names that column. */
    void writing(String name, Runnable code) {
        String variable = failures.columns().contains(name) ? column : null;
        if (variable != null) {
            statement("$L = $L", variable, Literals.text(name));
        }
        code.run();
        if (variable != null && failures.elsewhere()) {
            statement("$L = null", variable);
        }
    }

    void add(Line line) {
        if (line instanceof Line.Declaration variable) {
            emitter.declared(variable);
        }
        lines.add(line);
    }

    /** The lines that an action emits, held back. */
    Lines capture(Runnable action) {
        Lines captured = new Lines();
        extend(captured, () -> {
            action.run();
            return captured;
        });
        return captured;
    }

    /** Runs an action whose lines go to the end of some others. */
    <T> T extend(Lines target, Supplier<T> action) {
        Lines outer = lines;
        lines = target;
        T result = action.get();
        lines = outer;
        return result;
    }

    CodeBlock origin() {
        return origin;
    }

    TreeEmitter emitter() {
        return emitter;
    }

    MethodSpec.Builder signature() {
        return signature;
    }

    /** The open block; in the end, the whole body. */
    Lines lines() {
        return lines;
    }
}
