package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one row of each group, with a column for each declared key. */
public final class Pivot implements Transform {
    private final Column keyColumn;
    private final Cell key;
    private final Cell value;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private final Cell[] targets;
    private final Row values;
    /** For each column, whether a row has filled it, if only with null. */
    private final Row filled;

    private final Group group;

    /** Puts each row's {@code value} into the one of {@code columns} that its {@code key} names. */
    public Pivot(TransformContext context, Column key, Column value, List<Column> columns) {
        this.keyColumn = key;
        this.key = context.input().cell(key);
        this.value = context.input().cell(value);
        this.targets = new Cell[columns.size()];
        List<Column> flags = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            positions.put(columns.get(i).name(), i);
            targets[i] = context.output().row().cell(columns.get(i));
            flags.add(columns.get(i).withType(Type.BOOLEAN));
        }
        this.values = context.store().values(Schema.of(columns));
        this.filled = context.store().values(Schema.of(flags));
        this.group = new Group(context);
    }

    @Override
    public void process(Row input) {
        Integer position = key.isNull() ? null : positions.get(key.toString());
        if (position == null) {
            throw bad("expected one of the declared columns " + positions.keySet());
        }
        BooleanCell flag = (BooleanCell) filled.cell(position);
        if (!flag.isNull()) {
            throw bad("an earlier row of the group has filled this column");
        }
        flag.set(true);
        values.cell(position).copyFrom(value);
        group.add();
    }

    private BadRowException bad(String reason) {
        return new BadRowException(key.isNull() ? reason + ", but there is no value" : reason, key.value())
                .in(keyColumn.name());
    }

    @Override
    public void endOfKey() {
        for (int i = 0; i < targets.length; i++) {
            targets[i].viewOf(values.cell(i));
        }
        group.emit();
    }
}
