package dev.cannery.codegen.internal.check.function;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.library.Matching;
import dev.cannery.internal.function.library.TimeArithmetic;
import dev.cannery.internal.function.library.TimeFormat;
import dev.cannery.internal.function.library.TimeParts;
import dev.cannery.internal.function.library.TimeTexts;
import dev.cannery.internal.function.library.Unit;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/** What the signature of a built-in function cannot say: its result's very type, and which constants go together. */
record Refinement(Expression.Call call, List<Expression> arguments) {
    Expression value() {
        return switch (call.function().method().getName()) {
            case "round" -> rounded(true);
            case "trunc", "ceil", "floor" -> rounded(false);
            case "abs" ->
                call.type().kind() == Kind.DECIMAL
                        ? as(call.function().parameter(0).typeFor(first()))
                        : call;
            case "split" -> as(Type.array(Type.STRING.notNull()));
            case "arrayMax", "arrayMin" -> extreme();
            case "dateAdd" -> sameTime(unit(2).map(unit -> !unit.isOfClock()).orElse(false));
            case "dateTrunc" -> sameTime(unit(1).isPresent() || first().kind() == Kind.DATE);
            case "parseDateTime" ->
                as(text(1).map(pattern -> TimeTexts.reader(pattern).type()).orElse(Type.TIMESTAMP));
            default -> checked();
        };
    }

    private Expression checked() {
        boolean time = !arguments.isEmpty() && first().kind() == Kind.TIME;
        switch (call.function().method().getName()) {
            case "dateDiff" -> unit(2);
            case "extract" ->
                text(1).filter(part -> time)
                        .ifPresent(part ->
                                Misuse.unlessBad(1, () -> TimeParts.ofClock(LocalTime.NOON, TimeParts.part(part))));
            case "formatDateTime", "toChar" -> text(1).map(TimeTexts::pattern).ifPresent(this::requireWritable);
            case "regexpReplace" ->
                text(1).map(Matching::regex).ifPresent(regex -> text(2).ifPresent(
                                with -> Misuse.unlessBad(2, () -> regex.replacement(with))));
            case "regexpSubstr" ->
                text(1).map(Matching::regex).ifPresent(regex -> constant(5, Long.class)
                        .ifPresent(group -> Misuse.unlessBad(5, () -> regex.group(group))));
            default -> {}
        }
        return call;
    }

    private Expression rounded(boolean halfUp) {
        if (call.type().kind() != Kind.DECIMAL) {
            return call;
        }
        int scale = DecimalTypes.scale(first());
        BigDecimal greatest = DecimalTypes.greatest(first());
        Optional<Long> digits = arguments.size() == 1 ? Optional.of(0L) : constant(1, Long.class);
        if (digits.filter(count -> count >= 0).isEmpty()) {
            return as(DecimalTypes.holding(greatest.movePointRight(1), digits.isPresent() ? 0 : scale));
        }
        int room = Type.MAX_PRECISION - (greatest.precision() - scale);
        Type type = DecimalTypes.holding(greatest, (int) Math.min(digits.get(), room));
        return halfUp
                ? CallBuilder.cast(arguments.get(0), type)
                : as(type); // A cast rounds half up, and allocates nothing.
    }

    private Expression extreme() {
        Type element = first().kind() == Kind.ARRAY ? first().element() : Type.JSON;
        if (element.kind().isNested() && element.kind() != Kind.JSON) {
            throw new Misuse(
                    0, "values of " + element.nullable() + " have no order", "use an array of numbers, texts or times");
        }
        return as(element);
    }

    /** A date is worked on as a timestamp, and may then become a date again. */
    private Expression sameTime(boolean keepsDate) {
        if (first().kind() != Kind.DATE) {
            return as(first());
        }
        return keepsDate ? CallBuilder.cast(as(Type.TIMESTAMP), Type.DATE) : as(Type.TIMESTAMP);
    }

    /** The unit if it is known now. A time of day must have it. */
    private Optional<Unit> unit(int index) {
        Optional<Unit> unit = index < arguments.size() ? text(index).map(TimeArithmetic::unit) : Optional.of(Unit.DAY);
        return first().kind() == Kind.TIME
                ? unit.map(known -> Misuse.unlessBad(index, () -> TimeArithmetic.ofClock(known)))
                : unit;
    }

    /** The value must have what a constant pattern asks of it. */
    private void requireWritable(TimeFormat pattern) {
        if (first().kind() == Kind.TIME) {
            Misuse.unlessBad(1, () -> pattern.format(LocalTime.NOON));
        } else if (first().kind() == Kind.DATE && pattern.hasLoneMinute()) {
            throw new Misuse(1, "mm is the minute, which a date does not have", "the month is MM");
        }
    }

    private Type first() {
        return arguments.get(0).type();
    }

    private Expression as(Type type) {
        return Overloads.returning(type, call);
    }

    private Optional<String> text(int index) {
        return constant(index, String.class);
    }

    private <T> Optional<T> constant(int index, Class<T> form) {
        return index < arguments.size() ? Constants.of(arguments.get(index), form) : Optional.empty();
    }
}
