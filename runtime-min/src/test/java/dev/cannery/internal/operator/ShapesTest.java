package dev.cannery.internal.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A small plugin of each shape, written to the public API. */
class ShapesTest {
    private static final Column KEY = new Column("key", Type.INT);
    private static final Column N = new Column("n", Type.INT);
    private static final Column RESULT = new Column("result", Type.BIGINT);
    private static final Table NUMBERS = new Table("numbers", Schema.of(KEY, N));
    private static final List<List<Integer>> ROWS =
            IntStream.range(0, 3000).mapToObj(n -> List.of(n * 31 % 17, n)).toList();

    /** Emits each row with its key's running total, and at a key's end its rows again if its key is 3. */
    private static final class RunningTotal implements Transform {
        private final TransformContext context;
        private final IntegerCell total;
        private final HeldRows rows;

        RunningTotal(TransformContext context) {
            this.context = context;
            total = context.store().values(Schema.of(RESULT)).cell(RESULT, IntegerCell.class);
            rows = context.store().rows(context.input());
        }

        @Override
        public void process(Row input) {
            long n = input.cell(N, IntegerCell.class).get();
            if (n % 1000 == 999) {
                throw new BadRowException("unlucky", n).in("n");
            }
            total.set(n + (total.isNull() ? 0 : total.get()));
            rows.add();
            emit(total.get());
        }

        @Override
        public void endOfKey() {
            if (context.input().cell(KEY, IntegerCell.class).get() == 3) {
                rows.rewind();
                while (rows.next()) {
                    emit(-rows.size());
                }
            }
        }

        private void emit(long result) {
            context.output().row().cell(RESULT).setValue(result);
            context.output().emit();
        }
    }

    @ParameterizedTest
    @CsvSource({"16384, false", "536870912, false", "536870912, true"})
    void aKeyedTransformGivesWhatOneCopyWould(long budget, boolean stream) {
        List<String> expected = new ArrayList<>();
        Map<Integer, Long> totals = new HashMap<>();
        List<List<Integer>> good =
                ROWS.stream().filter(row -> row.get(1) % 1000 != 999).toList();
        good.forEach(
                row -> expected.add(List.of(row.get(1), totals.merge(row.get(0), (long) row.get(1), Long::sum)) + ""));
        List<List<Integer>> threes =
                good.stream().filter(row -> row.get(0) == 3).toList();
        threes.forEach(row -> expected.add(List.of(row.get(1), -threes.size()) + ""));

        Rig rig = new Rig(budget)
                .input(NUMBERS.withChanges(stream), ROWS, false, "key")
                .output("", 0, List.of("n"), RESULT)
                .rejecting()
                .run(Shape.KEYED, stream ? Operators::streamGroup : Operators::group, RunningTotal::new)
                .spilledIfTiny();
        assertThat(rig.rows("")).filteredOn(row -> !row.equals(";")).isEqualTo(expected);
        assertThat(rig.rows("rejects"))
                .filteredOn(row -> !row.equals(";"))
                .zipSatisfy(List.of(999, 1999, 2999), (row, n) -> assertThat(row)
                        .startsWith("[numbers:" + n + ", it, n, ")
                        .contains("unlucky", "\"n\":" + n));
    }

    @Test
    void theFirstBadRowInInputOrderEndsAKeyedRun() {
        Rig rig = new Rig(Rig.TINY).input(NUMBERS, ROWS, false, "key").output("", 0, List.of("n"), RESULT);
        assertThatThrownBy(() -> rig.run(Shape.KEYED, Operators::group, RunningTotal::new))
                .hasMessageContaining("numbers:999");
    }

    @Test
    void stateOnAStreamStopsAtTheBudget() {
        Rig rig = new Rig(Rig.TINY)
                .input(NUMBERS.withChanges(true), ROWS, false, "n")
                .output("", 0, List.of("n"), RESULT);
        assertThatThrownBy(() -> rig.run(Shape.KEYED, Operators::streamGroup, RunningTotal::new))
                .hasMessageContaining("-Dcannery.memory");
    }

    @ParameterizedTest
    @ValueSource(longs = {Rig.TINY, Rig.AMPLE})
    void anInputThatIsReadFirstComesFirstThoughItsSourceIsLast(long budget) {
        Rig rig = new Rig(budget)
                .input(NUMBERS, ROWS, false)
                .input(NUMBERS.withName("early"), ROWS.subList(0, 120), true)
                .output("", 0, List.of("n"), RESULT)
                .run(Shape.SINGLE, Operators::singleCopy, context -> {
                    HeldRows early = context.store().rows(context.input("early"));
                    return input -> {
                        if (input.equals(context.input("early"))) {
                            early.add();
                        } else {
                            context.output().row().cell(RESULT).setValue(early.size());
                            context.output().emit();
                        }
                    };
                })
                .spilledIfTiny();
        assertThat(rig.rows(""))
                .isEqualTo(ROWS.stream().map(row -> "[" + row.get(1) + ", 120]").toList());
    }

    @Test
    void aSingleCopyIsHeldToItsRowCount() {
        Rig rig = new Rig(Rig.AMPLE)
                .input(NUMBERS, ROWS, false)
                .output("", 0, List.of("n"))
                .rowPreserving();
        assertThatThrownBy(() -> rig.run(Shape.SINGLE, Operators::singleCopy, context -> input -> {}))
                .hasMessageContaining("row_preserving");
    }

    /** Doubles numbers in batches of 8, and completes each batch's futures backwards on another thread. */
    private static final class Doubler implements AsyncTransform<Long> {
        final List<Integer> batchSizes = new ArrayList<>();
        private final Output output;
        private final List<Runnable> batch = new ArrayList<>();
        private final RuntimeException failure;
        private int inFlight;
        int mostInFlight;

        Doubler(TransformContext context, RuntimeException failure) {
            this.output = context.output();
            this.failure = failure;
        }

        @Override
        public int maxInFlight() {
            return 32;
        }

        @Override
        public CompletionStage<Long> start(Row input) {
            long n = input.cell(N, IntegerCell.class).get();
            CompletableFuture<Long> result = new CompletableFuture<>();
            batch.add(0, n == 1500 ? () -> result.completeExceptionally(failure) : () -> result.complete(2 * n));
            inFlight += n == 1500 ? 0 : 1;
            mostInFlight = Math.max(mostInFlight, inFlight);
            if (batch.size() == 8) {
                flush();
            }
            return result.thenApply(doubled -> doubled);
        }

        @Override
        public void flush() {
            List<Runnable> sent = List.copyOf(batch);
            batch.clear();
            if (!sent.isEmpty()) {
                batchSizes.add(sent.size());
                new Thread(() -> sent.forEach(Runnable::run)).start();
            }
        }

        @Override
        public void finish(Row input, Long result) {
            inFlight--;
            output.row().cell(RESULT).setValue(result);
            output.emit();
        }
    }

    @Test
    void asynchronousResultsAndEndsOfChangesLeaveInOrder() {
        AtomicReference<Doubler> doubler = new AtomicReference<>();
        Rig rig = new Rig(Rig.AMPLE)
                .input(NUMBERS.withChanges(true), ROWS.subList(0, 2003), false)
                .output("", 0, List.of("n"), RESULT)
                .rowPreserving()
                .rejecting()
                .run(
                        Shape.ASYNC,
                        Operators::async,
                        context -> doubler.updateAndGet(none -> new Doubler(context, new BadRowException("odd"))));
        List<String> expected = new ArrayList<>();
        for (int n = 0; n < 2003; n++) {
            expected.addAll(n == 1500 ? List.of() : List.of("[" + n + ", " + 2 * n + "]", ";"));
        }
        assertThat(rig.rows("")).isEqualTo(expected);
        assertThat(rig.rows("rejects").get(0)).startsWith("[numbers:1500, it, null, odd");
        assertThat(doubler.get().mostInFlight).isBetween(8, 32);
        assertThat(doubler.get().batchSizes).as("mostly full batches").hasSizeLessThan(2003 / 8 + 2003 / 32 + 2);
    }

    @Test
    void anyOtherFailedFutureStopsTheRun() {
        Rig rig = new Rig(Rig.AMPLE)
                .input(NUMBERS, ROWS, false)
                .output("", 0, List.of("n"), RESULT)
                .rejecting();
        assertThatThrownBy(() -> rig.run(
                        Shape.ASYNC, Operators::async, context -> new Doubler(context, new RunException("wrong key"))))
                .hasMessageContaining("wrong key");
    }
}
