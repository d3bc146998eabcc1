package dev.cannery.jdbc.internal.write;

import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds an order in which the database takes the rows that were held back. Of each key only the latest row counts. A
 * <em>round</em> tries the deletes, children first, and then the other rows, parents first; rounds go on while they help.
 * Rows that wait for each other in a circle are then untangled, and those that are still refused are bad.
 *
 * <p>A backlog keeps the rows that were taken until the end, so nothing is lost if the connection breaks on the way.
 */
final class Settlement {
    /** Finding a refused row costs round trips, so a quick round stops looking after this many in a table. */
    private static final int QUICK = 64;

    private static final int THOROUGH = Integer.MAX_VALUE;

    /** Deletes, then the rows that waited for those, then the deletes that waited for these. */
    private static final int QUICK_ROUNDS = 3;

    private final Connection connection;
    private final Dialect dialect;
    private final References references;
    private final List<Work> parentsFirst = new ArrayList<>();

    private interface Sender {
        @Nullable
        Refusal send(Pending rows, int from, int to) throws SQLException;
    }

    Settlement(Connection connection, Dialect dialect, References references, List<TargetTable> tables)
            throws SQLException {
        this.connection = connection;
        this.dialect = dialect;
        this.references = references;
        for (TargetTable table : references.parentsFirst()) {
            if (tables.contains(table)) {
                parentsFirst.add(new Work(table));
            }
        }
    }

    /** Writes the rows that go easily, and leaves the others held. */
    void applySome() throws SQLException {
        rounds(QUICK_ROUNDS, QUICK);
        for (Work work : parentsFirst) {
            work.end();
            work.backlog.retain(work.left);
        }
    }

    /** Writes or rejects every row. Those that a rejected row had superseded count again, and are then held. */
    void applyAll() throws SQLException {
        rounds(QUICK_ROUNDS, QUICK);
        untangle();
        for (Work work : childrenFirst()) {
            work.lastTry(true);
        }
        for (Work work : parentsFirst) {
            work.lastTry(false);
        }
        for (Work work : parentsFirst) {
            work.end();
            work.backlog.retain(work.backlog.revived());
        }
    }

    /** Makes at most so many rounds, and stops after one in which no row was taken. */
    private void rounds(int most, int refusals) throws SQLException {
        long before = Long.MAX_VALUE;
        for (int round = 0; round < most && left() < before; round++) {
            before = left();
            for (Work work : childrenFirst()) {
                work.delete(refusals);
            }
            for (Work work : parentsFirst) {
                work.write(refusals);
            }
        }
    }

    /**
     * Writes rows without the references that lead in a circle, and if that is not enough, parks those that are to change.
     * A row that is refused even so must be left as it was, so then all is undone, and done again without it.
     */
    private void untangle() throws SQLException {
        while (left() > 0) {
            Savepoint savepoint = connection.setSavepoint();
            for (Work work : parentsFirst) {
                work.tangled = (BitSet) work.left.clone();
                work.writeDetached();
            }
            rounds(1, THOROUGH);
            for (Work work : parentsFirst) {
                work.park();
            }
            for (Work work : parentsFirst) {
                work.writeDetached();
            }
            rounds(Integer.MAX_VALUE, THOROUGH);
            if (left() > 0) {
                connection.rollback(savepoint);
                parentsFirst.forEach(Work::giveUpLeft);
            }
            dialect.release(connection, savepoint);
        }
    }

    private long left() {
        return parentsFirst.stream().mapToLong(work -> work.left.cardinality()).sum();
    }

    private List<Work> childrenFirst() {
        List<Work> reversed = new ArrayList<>(parentsFirst);
        Collections.reverse(reversed);
        return reversed;
    }

    private static BitSet without(BitSet rows, BitSet others) {
        BitSet rest = (BitSet) rows.clone();
        rest.andNot(others);
        return rest;
    }

    /** One table's share. */
    private final class Work {
        final TargetTable table;
        final Backlog backlog;
        final BitSet latest;
        BitSet left;

        /** Deletes that get one try: after that they would remove the row that has taken their key. */
        private final BitSet respelt;

        /** The rows that were left when the untangling began. */
        BitSet tangled = new BitSet();

        /** The rows that the table has, but without their parents. */
        private final BitSet detached = new BitSet();

        private final BitSet hopeless = new BitSet();
        private int patience;

        Work(TargetTable table) throws SQLException {
            this.table = table;
            this.backlog = table.backlog();
            this.latest = backlog.latest();
            this.left = (BitSet) latest.clone();
            this.respelt = backlog.respelt(latest, table::equates);
        }

        void delete(int refusals) throws SQLException {
            left.andNot(send(backlog.select(left, true), refusals, table::send));
            left.andNot(respelt);
        }

        void write(int refusals) throws SQLException {
            BitSet rows = backlog.select(left, false);
            BitSet fresh = without(rows, detached);
            left.andNot(send(fresh, refusals, table::send));
            left.andNot(send(without(rows, fresh), refusals, table.loader()::overwrite));
        }

        void park() throws SQLException {
            if (table.writing.byKey() && !left.isEmpty()) {
                Parking parking = new Parking(table, references);
                backlog.read(left, null, (rows, numbers) -> parking.park(rows));
            }
        }

        void writeDetached() throws SQLException {
            List<String> columns = references.circular(table);
            if (!columns.isEmpty() && !table.destination().key().isEmpty()) {
                BitSet fresh = without(backlog.select(left, false), detached);
                detached.or(send(fresh, THOROUGH, (rows, from, to) -> table.sendWithout(columns, rows, from, to)));
            }
        }

        /** Called once the untangling has been undone. */
        void giveUpLeft() {
            hopeless.or(left);
            left = without(tangled, left);
            detached.clear();
        }

        /** Tries each remaining delete, or each other row, by itself, and rejects it if it is refused. */
        void lastTry(boolean deleting) throws SQLException {
            left.or(hopeless);
            backlog.read(backlog.select(left, deleting), table.loader().bulk(), (rows, numbers) -> {
                for (int i = 0; i < rows.size(); i++) {
                    if (table.sendOrReject(rows, i)) {
                        left.clear(numbers[i]);
                        hopeless.clear(numbers[i]);
                    } else {
                        backlog.drop(numbers[i]);
                    }
                }
            });
        }

        void end() throws SQLException {
            if (table.keepsTaken()) {
                backlog.read(without(latest, left), null, (rows, numbers) -> table.taken(rows, 0, rows.size()));
            }
        }

        /** Gives those of the rows that were taken. */
        private BitSet send(BitSet which, int refusals, Sender sender) throws SQLException {
            BitSet taken = new BitSet();
            patience = refusals;
            backlog.read(
                    which,
                    table.loader().bulk(),
                    (rows, numbers) -> bisect(rows, 0, rows.size(), sender, row -> taken.set(numbers[row])));
            return taken;
        }

        private void bisect(Pending rows, int from, int to, Sender sender, IntConsumer taken) throws SQLException {
            Refusal refusal = sender.send(rows, from, to);
            if (refusal == null) {
                IntStream.range(from, to).forEach(taken);
            } else if (to - from == 1) {
                patience--;
            } else if (patience > 0) {
                int middle = (from + to) >>> 1;
                bisect(rows, from, middle, sender, taken);
                bisect(rows, middle, to, sender, taken);
            }
        }
    }
}
