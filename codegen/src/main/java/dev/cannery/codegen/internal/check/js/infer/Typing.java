package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.internal.function.js.CellStores;
import dev.cannery.internal.function.js.Views;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the column type for a shape, at the end of the script. */
final class Typing {
    private final Heap heap;
    private final Set<AllocationSite> visiting = new HashSet<>();

    Typing(Heap heap) {
        this.heap = heap;
    }

    /** {@code declared} is the type of the column that was assigned, which a value of its own kind keeps. */
    Type of(AbstractValue shape, @Nullable Type declared) {
        List<InputValue> copies = shape.all(InputValue.class);
        boolean copied = !copies.isEmpty()
                && copies.size() + shape.all(AllocationSite.class).size()
                        == shape.options().size();
        boolean sure = declared == null ? copied : !declared.isNullable();
        boolean nullable =
                !sure || shape.has(ValueKind.DOUBT) || !shape.present().equals(shape);
        return (shape.all(AllocationSite.class).isEmpty() ? scalar(shape, declared) : nested(shape, declared))
                .withNullable(nullable);
    }

    private Type scalar(AbstractValue shape, @Nullable Type declared) {
        Set<ValueKind> sorts = shape.sorts();
        List<Type> copied = shape.all(InputValue.class).stream()
                .map(copy -> copy.type().nullable())
                .distinct()
                .toList();
        if (declared != null
                && ownSorts(declared).containsAll(sorts)
                && copied.stream().allMatch(type -> fits(type, declared))) {
            return declared;
        } else if (sorts.isEmpty()
                || shape.has(ValueKind.NULL_SUM)
                || shape.isVague()
                || !shape.all(BlockScope.Closure.class).isEmpty()) {
            return Type.JSON;
        }
        Optional<Type> common = copied.stream().findFirst();
        for (Type type : copied) {
            common = common.flatMap(first -> Casts.common(first, type));
        }
        AbstractValue made = shape.only(option -> !(option instanceof InputValue));
        Type chosen = common.filter(type -> made.options().stream().allMatch(option -> suits(option, type)))
                .orElseGet(() -> fresh(sorts, made));
        // Only json holds both any double and all the digits of a copy.
        return Casts.isFloating(chosen)
                        && shape.all(InputValue.class).stream()
                                .map(InputValue::type)
                                .anyMatch(CommonType::outgrowsDouble)
                ? Type.JSON
                : chosen;
    }

    private static Type fresh(Set<ValueKind> sorts, AbstractValue made) {
        if (Set.of(ValueKind.NUMBER, ValueKind.BIGINT).containsAll(sorts)) {
            return made.has(ValueKind.BIGINT) && !made.has(ValueKind.NUMBER) ? Type.BIGINT : Type.DOUBLE;
        } else if (Set.of(ValueKind.STRING, ValueKind.DATE).containsAll(sorts)) {
            return sorts.contains(ValueKind.STRING) ? Type.STRING : Type.TIMESTAMP_TZ;
        }
        return sorts.equals(Set.of(ValueKind.BOOLEAN)) ? Type.BOOLEAN : Type.JSON;
    }

    private static Set<ValueKind> ownSorts(Type type) {
        if (type.kind() == Kind.JSON) {
            return EnumSet.allOf(ValueKind.class);
        } else if (type.kind().isNumber()) {
            return Set.of(ValueKind.NUMBER, ValueKind.BIGINT);
        }
        return Casts.isInstant(type)
                ? Set.of(ValueKind.STRING, ValueKind.DATE)
                : new InputValue(List.of(), type).sorts();
    }

    /** A date, a time and bytes all arrive as text, but are not of each other's kind. */
    private static boolean fits(Type copied, Type declared) {
        return copied.kind() == declared.kind()
                || copied.kind().isNumber()
                || copied.kind() == Kind.STRING
                || declared.kind() == Kind.STRING
                || declared.kind() == Kind.JSON;
    }

    /** Whether a value may stand beside copies without costing them their type, as the 0 in {@code record.id ?? 0}. */
    private static boolean suits(Object option, Type type) {
        if (!AbstractValue.isConstant(option)) {
            return AbstractValue.of(option).sorts().isEmpty();
        }
        try {
            Cell cell = Cell.of(type);
            CellStores.store(option, cell);
            return option.equals(Views.of(cell));
        } catch (BadRowException e) {
            return false;
        }
    }

    private Type nested(AbstractValue shape, @Nullable Type declared) {
        List<AllocationSite> sites = shape.all(AllocationSite.class);
        boolean array = sites.get(0).array;
        if ((declared != null && declared.kind() == Kind.JSON)
                || !shape.sorts().isEmpty()
                || !shape.all(BlockScope.Closure.class).isEmpty()
                || sites.stream().anyMatch(site -> site.array != array || visiting.contains(site))) {
            return Type.JSON;
        }
        Type model = Stream.concat(
                        Stream.ofNullable(declared),
                        sites.stream()
                                .flatMap(site -> Stream.ofNullable(site.origin))
                                .map(InputValue::type))
                .filter(type -> type.kind().isNested() && (type.kind() == Kind.ARRAY) == array)
                .findFirst()
                .orElse(null);
        boolean escaped = sites.stream().anyMatch(site -> site.escaped && site.origin == null);
        Contents contents =
                sites.stream().map(heap.state::of).reduce(Contents::or).orElseThrow();
        visiting.addAll(sites);
        Type type;
        if (array) {
            type = Type.array(of(
                    escaped ? contents.rest().or(ValueKind.UNKNOWN) : contents.rest(),
                    model == null ? null : model.element()));
        } else if (model != null && model.kind() == Kind.MAP) {
            type = Type.map(
                    model.key(), of(contents.everything().only(option -> option != ValueKind.ABSENT), model.value()));
        } else {
            type = escaped || contents.fields().isEmpty() || !contents.rest().equals(AbstractValue.NOTHING)
                    ? Type.JSON
                    : struct(contents, model);
        }
        sites.forEach(visiting::remove);
        return type;
    }

    private Type struct(Contents contents, @Nullable Type model) {
        Schema before = Schema.of(model == null ? List.of() : model.fields());
        List<Column> fields = new ArrayList<>();
        contents.fields()
                .forEach((name, field) -> fields.add(before.find(name)
                        .map(old -> old.withType(of(field.shape(), old.type())))
                        .orElseGet(() -> new Column(name, of(field.shape(), field.declared())))));
        return Type.struct(fields);
    }
}
