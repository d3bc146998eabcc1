package dev.cannery.codegen.internal.emit.tree;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Fallibility;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/** The emission of one step's tree into a method: what its names stand for, and the means that all kinds of node use. */
final class StepCode {
    /** A heavier expression goes into a variable, so that no one statement outgrows a method. */
    static final int HEAVIEST_VALUE = 800;

    private final MethodCode method;
    private final StepScope scope;
    private final Fallibility fallibility;
    private final Map<String, KeptValue> bound = new HashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private final Set<String> assignedInExpressions = new HashSet<>();
    private final Set<String> appended = new HashSet<>();

    StepCode(MethodCode method, Statement step, StepScope scope) {
        this.method = method;
        this.scope = scope;
        this.fallibility = new Fallibility(step);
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

    MethodCode method() {
        return method;
    }

    StageScope stage() {
        return method.emitter().stage();
    }

    StepScope step() {
        return scope;
    }

    boolean mayFail(Tree tree) {
        return fallibility.mayFail(tree);
    }

    /** A new Java name from the first word of a suggestion. Front ends make their names unique by what follows it. */
    String name(String suggestion) {
        String word = suggestion.split("\\W", 2)[0];
        return stage().name(word.isEmpty() ? "value" : word);
    }

    void add(Line line) {
        method.add(line);
    }

    void add(Lines more) {
        method.lines().addAll(more);
    }

    void line(String format, Object... arguments) {
        method.statement(format, arguments);
    }

    void raise(CodeBlock exception) {
        add(new Line.Plain(CodeBlock.of("throw $L;\n", exception), true));
    }

    /** The lines that an action emits, held back. */
    Lines capture(Runnable action) {
        return method.capture(action);
    }

    <T> T extend(Lines target, Supplier<T> action) {
        return method.extend(target, action);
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

    /** Emits what an expression needs done first, and gives its value. */
    Value value(Expression expression) {
        return lighten(ExpressionCode.emit(this, expression));
    }

    /** The value, in a variable if it is too heavy to stand in line. */
    Value lighten(Value value) {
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
        return method.emitter().constants().computeIfAbsent(initialiser, code -> field(suggestion, type, code));
    }

    /** A cell for one place in the code alone. */
    CodeBlock scratch(String suggestion, Type type) {
        TypeName holder = Representation.CELL.javaType(type);
        return field(suggestion, holder, Syntax.cast(holder, Syntax.call(Cell.class, "of", Literals.of(type))));
    }

    /** An object to work in, for one place in the code or for all. */
    CodeBlock scratch(Class<?> type, boolean shared) {
        String name = Character.toLowerCase(type.getSimpleName().charAt(0))
                + type.getSimpleName().substring(1);
        CodeBlock made = CodeBlock.of("new $T()", type);
        return shared ? constant(name, TypeName.get(type), made) : field(name, TypeName.get(type), made);
    }

    /** A final field of its own. */
    CodeBlock field(String suggestion, TypeName type, CodeBlock initialiser) {
        String name = name(suggestion);
        stage().add(FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.FINAL)
                .initializer(initialiser)
                .build());
        return CodeBlock.of("$L", name);
    }

    void bind(Expression.Local local, Value value) {
        bind(local, new KeptValue(value, null));
    }

    void bind(Expression.Local local, KeptValue binding) {
        variables.remove(local.name());
        bound.put(local.name(), binding);
    }

    void declare(Expression.Local local, Variable variable) {
        variables.put(local.name(), variable);
    }

    Variable variable(Expression.Local local) {
        return requireNonNull(variables.get(local.name()), local.name());
    }

    Value read(Expression.Local local) {
        if (!variables.containsKey(local.name())) {
            return requireNonNull(bound.get(local.name()), local.name()).read(this);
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
