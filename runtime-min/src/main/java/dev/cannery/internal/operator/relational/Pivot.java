package dev.cannery.internal.operator.relational;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.operator.Fold;
import dev.cannery.internal.operator.StateValues;
import dev.cannery.internal.value.ScalarText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes one row of each group, with a column for each declared key. */
public final class Pivot extends Fold {
    private final Column keyColumn;
    private final Cell key;
    private final Cell value;
    private final PackedValue kept;
    private final List<String> names = new ArrayList<>();

    /** Each column's name as UTF-8, in the order of those bytes, and its position. */
    private final byte[][] sortedNames;

    private final int[] positions;
    private final Cell[] targets;
    private final Buffer spelling = new Buffer(32);

    /**
     * Puts each row's {@code value} into the one of {@code columns} that its {@code key} names. A state has a reference for
     * each column, and then a byte for each that says whether a row has filled it, if only with null.
     */
    public Pivot(TransformContext context, Column key, Column value, List<Column> columns) {
        super(context, columns.size(), columns.size() * (StateValues.REFERENCE + 1));
        this.keyColumn = key;
        this.key = context.input().cell(key);
        this.value = context.input().cell(value);
        this.kept = new PackedValue(this.value);
        this.targets = new Cell[columns.size()];
        this.sortedNames = new byte[targets.length][];
        this.positions = new int[targets.length];
        for (int i = 0; i < targets.length; i++) {
            names.add(columns.get(i).name());
            targets[i] = context.output().row().cell(columns.get(i));
            sortedNames[i] = names.get(i).getBytes(UTF_8);
        }
        Arrays.sort(sortedNames, Arrays::compareUnsigned);
        for (int i = 0; i < targets.length; i++) {
            positions[i] = names.indexOf(new String(sortedNames[i], UTF_8));
        }
    }

    @Override
    protected void add(byte[] state, int at, StateValues values) {
        int position = key.isNull() ? -1 : position();
        if (position < 0) {
            throw bad("expected one of the declared columns " + names);
        }
        int filled = at + targets.length * StateValues.REFERENCE + position;
        if (state[filled] != 0) {
            throw bad("an earlier row of the group has filled this column");
        }
        state[filled] = 1;
        if (!value.isNull()) {
            kept.set(state, at + position * StateValues.REFERENCE, values);
        }
    }

    /** The column that the key names, or -1. */
    private int position() {
        spelling.setLength(0);
        ScalarText.write(key, ' ', spelling);
        for (int low = 0, high = sortedNames.length; low < high; ) {
            int middle = (low + high) >>> 1;
            byte[] name = sortedNames[middle];
            int order = Arrays.compareUnsigned(spelling.array(), 0, spelling.length(), name, 0, name.length);
            if (order == 0) {
                return positions[middle];
            }
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle : high;
        }
        return -1;
    }

    private BadRowException bad(String reason) {
        return new BadRowException(key.isNull() ? reason + ", but there is no value" : reason, key.value())
                .in(keyColumn.name());
    }

    @Override
    protected void finish(byte[] state, int at, StateValues values) {
        for (int i = 0; i < targets.length; i++) {
            kept.view(state, at + i * StateValues.REFERENCE, values, targets[i]);
        }
    }
}
