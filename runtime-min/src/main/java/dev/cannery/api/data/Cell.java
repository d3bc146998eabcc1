package dev.cannery.api.data;

import org.jspecify.annotations.Nullable;

/**
 * The reusable place of one value. Its setters refuse what the type cannot hold exactly, with a
 * {@link BadRowException}; its typed getters mean nothing while it {@link #isNull()}.
 *
 * <p>Each kind also has an immutable <em>Java form</em>, for {@link #value()} and {@link #setValue}:
 *
 * <table>
 * <caption>Cells and Java forms</caption>
 * <tr><th>Type<th>Cell<th>Java form
 * <tr><td>boolean<td>{@link BooleanCell}<td>{@code Boolean}
 * <tr><td>integers<td>{@link IntegerCell}<td>{@code Long}; {@code BigInteger} for {@code bigint unsigned}
 * <tr><td>float, double<td>{@link DoubleCell}<td>{@code Double}
 * <tr><td>decimal<td>{@link DecimalCell}<td>{@code BigDecimal}
 * <tr><td>string<td>{@link TextCell}<td>{@code String}
 * <tr><td>bytes<td>{@link BytesCell}<td>{@code byte[]}
 * <tr><td>date<td>{@link DateCell}<td>{@code LocalDate}
 * <tr><td>time<td>{@link TimeCell}<td>{@code LocalTime}
 * <tr><td>timestamp, timestamp_tz<td>{@link TimestampCell}<td>{@code LocalDateTime}, {@code Instant}
 * <tr><td>array<td>{@link ArrayCell}<td>{@code List}
 * <tr><td>map, struct<td>{@link MapCell}, {@link StructCell}<td>{@code Map}, in order
 * <tr><td>json<td>{@link JsonCell}<td>{@code String}, its JSON text
 * </table>
 */
public abstract sealed class Cell
        permits ArrayCell,
                BooleanCell,
                DateCell,
                DecimalCell,
                DoubleCell,
                IntegerCell,
                MapCell,
                SliceCell,
                StructCell,
                TimeCell,
                TimestampCell {
    final Type type;
    boolean present;

    Cell(Type type) {
        this.type = type;
    }

    /** A new, empty cell. */
    public static Cell of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanCell(type);
            case INTEGER -> new IntegerCell(type);
            case FLOAT, DOUBLE -> new DoubleCell(type);
            case DECIMAL -> new DecimalCell(type);
            case STRING -> new TextCell(type);
            case BYTES -> new BytesCell(type);
            case DATE -> new DateCell(type);
            case TIME -> new TimeCell(type);
            case TIMESTAMP, TIMESTAMP_TZ -> new TimestampCell(type);
            case ARRAY -> new ArrayCell(type);
            case MAP -> new MapCell(type);
            case STRUCT -> new StructCell(type);
            case JSON -> new JsonCell(type);
        };
    }

    public final Type type() {
        return type;
    }

    public final boolean isNull() {
        return !present;
    }

    /** Sets null, which is a bad row if the type is {@code not null}. */
    public final void setNull() {
        if (!type.isNullable()) {
            throw new BadRowException("expected " + type + ", but there is no value");
        }
        present = false;
    }

    /** Empties the cell, whatever its type, before it is filled again. */
    public final void clear() {
        present = false;
    }

    /** The value in its Java form, which outlives the row. */
    public final @Nullable Object value() {
        return present ? box() : null;
    }

    /** Sets a value in its Java form. Integers of any class serve for any kind of number. */
    public final void setValue(@Nullable Object value) {
        if (value == null) {
            setNull();
        } else {
            unbox(value);
        }
    }

    /** Takes a copy of the value of a cell of the same type; only their nullability may differ. */
    public final void copyFrom(Cell other) {
        if (other.present) {
            copy(other);
        }
        present = other.present;
    }

    /** As {@link #copyFrom}, but borrows bytes and elements: the value holds only until the other cell changes. */
    public final void viewOf(Cell other) {
        if (other.present) {
            borrow(other);
        }
        present = other.present;
    }

    abstract Object box();

    abstract void unbox(Object value);

    abstract void copy(Cell other);

    void borrow(Cell other) {
        copy(other);
    }

    final <T> T expect(Class<T> form, Object value) {
        if (!form.isInstance(value)) {
            throw doesNotFit(value);
        }
        return form.cast(value);
    }

    final BadRowException doesNotFit(Object value) {
        return new BadRowException("expected " + type.nullable(), value);
    }

    @Override
    public String toString() {
        return String.valueOf(value());
    }
}
