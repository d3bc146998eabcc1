package dev.cannery.codegen.internal.emit.tree;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The state of one step's emission: where lines go, and what its names stand for. */
final class StepCode {
    /** A heavier expression goes into a variable, so that no one statement outgrows a method. */
    static final int HEAVIEST_VALUE = 800;

    private final StageScope surroundings;
    private final Map<String, Value> bound = new HashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, String> failures = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private final Map<CodeBlock, CodeBlock> constants = new HashMap<>();
    private final Set<String> assignedInExpressions = new HashSet<>();
    private final Set<String> appended = new HashSet<>();
    private Lines lines = new Lines();
    private @Nullable String caught;

    StepCode(Statement step, StageScope surroundings) {
        this.surroundings = surroundings;
        for (Tree tree : Trees.all(step)) {
            if (tree instanceof Statement.Append append) {
                appended.add(append.array().name());
            } else if (tree instanceof Expression.Sequence sequence) {
                for (Tree inner : Trees.all(sequence.statement())) {
                    if (inner instanceof Statement.Assign assign) {
                        assignedInExpressions.add(assign.variable().name());
                    }
                }
            }
        }
    }

    StageScope surroundings() {
        return surroundings;
    }

    /** A new Java name from the first letters and digits of a suggestion. */
    String name(String suggestion) {
        int end = 0;
        while (end < suggestion.length()
                && suggestion.charAt(end) < 128
                && Character.isLetterOrDigit(suggestion.charAt(end))) {
            end++;
        }
        return surroundings.name(end == 0 ? "value" : suggestion.substring(0, end));
    }

    void add(Line line) {
        lines.add(line);
    }

    void add(Lines more) {
        lines.addAll(more);
    }

    void line(String format, Object... arguments) {
        add(new Line.Plain(CodeBlock.of(format + ";\n", arguments), false));
    }

    void raise(CodeBlock exception) {
        add(new Line.Plain(CodeBlock.of("throw $L;\n", exception), true));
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

    <T> T extend(Lines target, Supplier<T> action) {
        Lines outer = lines;
        lines = target;
        T result = action.get();
        lines = outer;
        return result;
    }

    void branch(CodeBlock condition, Runnable then, Runnable otherwise) {
        if (condition.equals(Syntax.TRUE) || condition.equals(Syntax.FALSE)) {
            (condition.equals(Syntax.TRUE) ? then : otherwise).run();
        } else {
            add(new Line.Branch(condition, capture(then), capture(otherwise)));
        }
    }

    void when(CodeBlock condition, Runnable then) {
        branch(condition, then, () -> {});
    }

    /** The name of the exception in every handler. */
    String caught() {
        if (caught == null) {
            caught = name("e");
        }
        return caught;
    }

    /** Emits what an expression needs done first, and gives its value. */
    Value value(Expression expression) {
        Value value = ExpressionCode.emit(this, expression);
        return value.weight() > HEAVIEST_VALUE ? pin("value", value) : value;
    }

    Value value(Expression expression, Type type) {
        return ConversionCode.convert(this, value(expression), type);
    }

    /** Evaluates a value here and now. This is how code that may fail becomes a {@link Value}. */
    Value pin(String suggestion, Value value) {
        return Variable.declare(this, suggestion, value, value.mayBeNull()).settled();
    }

    /** A value that can be used many times. */
    Value settle(Value value) {
        return value.trait() == Value.Trait.SETTLED ? value : pin("value", value);
    }

    /** A final field, made once for all equal initialisers. */
    CodeBlock constant(String suggestion, TypeName type, CodeBlock initialiser) {
        return constants.computeIfAbsent(initialiser, code -> field(suggestion, type, code));
    }

    /** A cell for one place in the code alone. */
    CodeBlock scratch(String suggestion, Type type) {
        TypeName holder = Representation.CELL.javaType(type);
        return field(suggestion, holder, Syntax.cast(holder, Syntax.call(Cell.class, "of", Literals.of(type))));
    }

    private CodeBlock field(String suggestion, TypeName type, CodeBlock initialiser) {
        String name = name(suggestion);
        surroundings.add(FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.FINAL)
                .initializer(initialiser)
                .build());
        return CodeBlock.of("$L", name);
    }

    void bind(Expression.Local local, Value value) {
        variables.remove(local.name());
        failures.remove(local.name());
        bound.put(local.name(), value);
    }

    /** Binds a name whose every use throws what a Java variable holds, unless that is null. */
    void bindUnless(String failure, Expression.Local local, Value value) {
        bind(local, value);
        failures.put(local.name(), failure);
    }

    void declare(Expression.Local local, Variable variable) {
        variables.put(local.name(), variable);
    }

    Variable variable(Expression.Local local) {
        return requireNonNull(variables.get(local.name()), local.name());
    }

    Value read(Expression.Local local) {
        if (!variables.containsKey(local.name())) {
            String failure = failures.get(local.name());
            if (failure != null) {
                when(CodeBlock.of("$L != null", failure), () -> raise(CodeBlock.of("$L", failure)));
            }
            return requireNonNull(bound.get(local.name()), local.name());
        }
        Value current = variable(local).current();
        // A later operand may assign it before this one is used.
        return assignedInExpressions.contains(local.name()) ? pin(local.name(), current) : current;
    }

    boolean isAppendedTo(Expression.Local local) {
        return appended.contains(local.name());
    }

    /** The Java label of each of the tree's labels that is in scope. */
    Map<String, String> labels() {
        return labels;
    }
}
