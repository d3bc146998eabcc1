package dev.cannery.internal.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded series of operations on keyed state, against a model of maps and lists. */
class KeyedDriverTest {
    private static final Column KEY = new Column("key", Type.INT);
    private static final Column N = new Column("n", Type.INT);
    private static final Column RESULT = new Column("result", Type.STRING);
    private static final Table NUMBERS = new Table("numbers", Schema.of(KEY, N));

    /** What a row does to its key's state, by its number. */
    private enum Action {
        FAIL,
        SET,
        UNSET,
        CLEAR,
        HOLD;

        static Action of(long n) {
            return values()[(int) Math.min(n % 12, HOLD.ordinal())];
        }
    }

    /** Emits its key's whole state after each row, and again at the key's end. */
    private static final class Actor implements Transform {
        private final Output output;
        private final IntegerCell n;
        private final Row member = new Row(Schema.of(N));
        private final Cell value;
        private final HeldRows held;

        Actor(TransformContext context) {
            output = context.output();
            n = context.input().cell(N, IntegerCell.class);
            value = context.store().values(Schema.of(N)).cell(N);
            held = context.store().rows(member);
        }

        @Override
        public void process(Row input) {
            switch (Action.of(n.get())) {
                case FAIL -> throw new BadRowException("unlucky");
                case SET -> value.setValue(n.value());
                case UNSET -> value.setNull();
                case CLEAR -> held.clear();
                case HOLD -> {
                    member.cell(N).setValue(n.value());
                    held.add();
                }
            }
            endOfKey();
        }

        @Override
        public void endOfKey() {
            List<Object> rows = new ArrayList<>();
            for (held.rewind(); held.next(); ) {
                rows.add(member.cell(N).value());
            }
            output.row().cell(RESULT).setValue(value.value() + " " + held.size() + " " + rows);
            output.emit();
        }
    }

    private static final class Model {
        final int firstRow;
        final List<Integer> held = new ArrayList<>();
        Integer value;

        Model(int firstRow) {
            this.firstRow = firstRow;
        }

        String line(int n) {
            return List.of(n, value + " " + held.size() + " " + held).toString();
        }
    }

    @Test
    void whatATransformDoesToItsStateAtTheEndOfAChangeIsKept() {
        Rig rig = new Rig(Rig.AMPLE)
                .input(NUMBERS.withChanges(true), List.of(List.of(1, 10), List.of(2, 20), List.of(1, 30)), false, "key")
                .output("", 0, List.of("n"), RESULT)
                .run(Shape.KEYED, Operators::streamGroup, context -> {
                    HeldRows held = context.store().rows(context.input());
                    return new Transform() {
                        @Override
                        public void process(Row input) {
                            context.output().row().cell(RESULT).setValue("held " + held.size());
                            context.output().emit();
                        }

                        @Override
                        public void endOfChange() {
                            held.add();
                        }
                    };
                });

        assertThat(rig.rows("")).containsExactly("[10, held 0]", ";", "[20, held 0]", ";", "[30, held 1]", ";");
    }

    @ParameterizedTest
    @CsvSource({"sorted, 16384", "sorted, 536870912", "stream, 536870912", "one key, 16384"})
    void eachKeySeesItsOwnStateHoweverItsRowsCome(String way, long budget) {
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            int keys = way.equals("one key") ? 1 : 1 + random.nextInt(200);
            List<List<Integer>> rows = new ArrayList<>();
            // A stream ends its keys in the order of their first rows, good or bad.
            Map<Integer, Model> models = new LinkedHashMap<>();
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < 1500; i++) {
                int key = random.nextInt(keys);
                int n = random.nextInt(1000);
                rows.add(List.of(key, n));
                if (Action.of(n) == Action.FAIL) {
                    if (way.equals("stream")) {
                        models.putIfAbsent(key, null);
                    }
                    continue;
                }
                if (models.get(key) == null) {
                    models.put(key, new Model(n));
                }
                Model model = models.get(key);
                switch (Action.of(n)) {
                    case SET -> model.value = n;
                    case UNSET -> model.value = null;
                    case CLEAR -> model.held.clear();
                    default -> model.held.add(n);
                }
                expected.add(model.line(n));
            }
            int bad = rows.size() - expected.size();
            models.values().stream()
                    .filter(Objects::nonNull)
                    .forEach(model -> expected.add(model.line(model.firstRow)));

            String[] key = way.equals("one key") ? new String[0] : new String[] {"key"};
            Rig rig = new Rig(budget)
                    .input(NUMBERS.withChanges(way.equals("stream")), rows, false, key)
                    .output("", 0, List.of("n"), RESULT)
                    .rejecting()
                    .run(
                            Shape.KEYED,
                            key.length == 0
                                    ? Operators::oneGroup
                                    : way.equals("stream") ? Operators::streamGroup : Operators::group,
                            Actor::new);

            assertThat(rig.rows(""))
                    .as("seed " + seed)
                    .filteredOn(row -> !row.equals(";"))
                    .isEqualTo(expected);
            assertThat(rig.rows("rejects")).filteredOn(row -> !row.equals(";")).hasSize(bad);
        }
    }
}
