package dev.cannery.codegen.internal.js.infer;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.function.Unrounded;
import dev.cannery.codegen.internal.tree.Casts;
import dev.cannery.internal.js.Stores;
import dev.cannery.internal.js.Views;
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
    private final Set<Site> visiting = new HashSet<>();

    Typing(Heap heap) {
        this.heap = heap;
    }

    /** {@code declared} is the type of the column that was assigned, which a value of its own kind keeps. */
    Type of(Shape shape, @Nullable Type declared) {
        List<Copy> copies = shape.all(Copy.class);
        boolean copied = !copies.isEmpty()
                && copies.size() + shape.all(Site.class).size()
                        == shape.options().size();
        boolean sure = declared == null ? copied : !declared.isNullable();
        boolean nullable = !sure || shape.has(Sort.DOUBT) || !shape.present().equals(shape);
        return (shape.all(Site.class).isEmpty() ? scalar(shape, declared) : nested(shape, declared))
                .withNullable(nullable);
    }

    private Type scalar(Shape shape, @Nullable Type declared) {
        Set<Sort> sorts = shape.sorts();
        List<Type> copied = shape.all(Copy.class).stream()
                .map(copy -> copy.type().nullable())
                .distinct()
                .toList();
        if (declared != null
                && ownSorts(declared).containsAll(sorts)
                && copied.stream().allMatch(type -> fits(type, declared))) {
            return declared;
        } else if (sorts.isEmpty()
                || shape.has(Sort.NULL_SUM)
                || shape.isVague()
                || !shape.all(Names.Closure.class).isEmpty()) {
            return Type.JSON;
        }
        Optional<Type> common = copied.stream().findFirst();
        for (Type type : copied) {
            common = common.flatMap(first -> Casts.common(first, type));
        }
        Shape made = shape.only(option -> !(option instanceof Copy));
        Type chosen = common.filter(type -> made.options().stream().allMatch(option -> suits(option, type)))
                .orElseGet(() -> fresh(sorts, made));
        // Only json holds both any double and all the digits of a copy.
        return Casts.isFloating(chosen)
                        && shape.all(Copy.class).stream().map(Copy::type).anyMatch(Unrounded::outgrowsDouble)
                ? Type.JSON
                : chosen;
    }

    private static Type fresh(Set<Sort> sorts, Shape made) {
        if (Set.of(Sort.NUMBER, Sort.BIGINT).containsAll(sorts)) {
            return made.has(Sort.BIGINT) && !made.has(Sort.NUMBER) ? Type.BIGINT : Type.DOUBLE;
        } else if (Set.of(Sort.STRING, Sort.DATE).containsAll(sorts)) {
            return sorts.contains(Sort.STRING) ? Type.STRING : Type.TIMESTAMP_TZ;
        }
        return sorts.equals(Set.of(Sort.BOOLEAN)) ? Type.BOOLEAN : Type.JSON;
    }

    private static Set<Sort> ownSorts(Type type) {
        if (type.kind() == Kind.JSON) {
            return EnumSet.allOf(Sort.class);
        } else if (type.kind().isNumber()) {
            return Set.of(Sort.NUMBER, Sort.BIGINT);
        }
        return Casts.isInstant(type) ? Set.of(Sort.STRING, Sort.DATE) : new Copy(List.of(), type).sorts();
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
        if (!Shape.isConstant(option)) {
            return Shape.of(option).sorts().isEmpty();
        }
        try {
            Cell cell = Cell.of(type);
            Stores.store(option, cell);
            return option.equals(Views.of(cell));
        } catch (BadRowException e) {
            return false;
        }
    }

    private Type nested(Shape shape, @Nullable Type declared) {
        List<Site> sites = shape.all(Site.class);
        boolean array = sites.get(0).array;
        if ((declared != null && declared.kind() == Kind.JSON)
                || !shape.sorts().isEmpty()
                || !shape.all(Names.Closure.class).isEmpty()
                || sites.stream().anyMatch(site -> site.array != array || visiting.contains(site))) {
            return Type.JSON;
        }
        Type model = Stream.concat(
                        Stream.ofNullable(declared),
                        sites.stream()
                                .flatMap(site -> Stream.ofNullable(site.origin))
                                .map(Copy::type))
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
                    escaped ? contents.rest().or(Sort.UNKNOWN) : contents.rest(),
                    model == null ? null : model.element()));
        } else if (model != null && model.kind() == Kind.MAP) {
            type = Type.map(
                    model.key(), of(contents.everything().only(option -> option != Sort.ABSENT), model.value()));
        } else {
            type = escaped || contents.fields().isEmpty() || !contents.rest().equals(Shape.NOTHING)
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
