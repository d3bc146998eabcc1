package dev.cannery.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.jdbc.testing.DatabaseServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Commits transactions of random changes to a few users and orders. Each also adds the next number to {@code ticks}. */
final class RandomWrites implements AutoCloseable {
    private static final int KEYS = 60;

    private final DatabaseServer server;
    private final Random random;
    private final String counted;
    private final AtomicInteger ticks = new AtomicInteger();
    private final ReentrantLock writing = new ReentrantLock(true);
    private final FutureTask<Void> work = new FutureTask<>(this::write);
    private volatile boolean finishing;
    private Connection connection;

    /** Something to do between two transactions. */
    interface Interlude {
        void run() throws Exception;
    }

    /** @param counted a table whose {@code n} goes up now and then */
    RandomWrites(DatabaseServer server, long seed, String counted) {
        this.server = server;
        this.random = new Random(seed);
        this.counted = counted;
        new Thread(work).start();
    }

    private Void write() throws Exception {
        while (!finishing) {
            whilePaused(this::transaction);
            Thread.sleep(15);
        }
        connection.close();
        return null;
    }

    private void transaction() throws SQLException {
        if (connection == null || !connection.isValid(10)) {
            connection = server.connect();
            connection.setAutoCommit(false);
        }
        try (Statement statement = connection.createStatement()) {
            for (int left = random.nextInt(4); left >= 0; left--) {
                Savepoint before = connection.setSavepoint();
                try {
                    statement.execute(change());
                } catch (SQLException e) {
                    assertThat(e.getSQLState())
                            .as("a key that is taken, or a missing user: %s", e)
                            .startsWith("23");
                    connection.rollback(before);
                }
                if (random.nextInt(10) == 0) {
                    connection.rollback(before);
                }
            }
            statement.execute("INSERT INTO ticks VALUES (" + (ticks.get() + 1) + ")");
        }
        connection.commit();
        ticks.incrementAndGet();
    }

    /** What cascades is rare, since on some servers it brings a resync. */
    private String change() {
        int id = random.nextInt(KEYS);
        int other = random.nextInt(KEYS);
        int value = random.nextInt(5);
        if (random.nextInt(600) == 0) {
            return random.nextBoolean()
                    ? "DELETE FROM users WHERE id = " + id
                    : "UPDATE users SET id = -" + (ticks.get() + 1) + " WHERE id = " + id;
        }
        return switch (random.nextInt(9)) {
            case 0 -> "INSERT INTO users VALUES (" + id + ", " + value + ", " + other % 5 + ")";
            case 1 -> "UPDATE users SET score = " + value + " WHERE id = " + id;
            case 2 -> "UPDATE users SET city = " + value + " WHERE id = " + id;
            case 3 -> "DELETE FROM orders WHERE id = " + id;
            case 4 -> "UPDATE orders SET id = " + other + " WHERE id = " + id;
            case 5 -> "UPDATE orders SET user_id = " + other + " WHERE id = " + id;
            case 6 -> "UPDATE orders SET total = " + value + " WHERE user_id = " + other;
            case 7 -> "UPDATE " + counted + " SET n = n + 1";
            default -> "INSERT INTO orders VALUES (" + id + ", " + other + ", " + value + ")";
        };
    }

    int ticks() throws Exception {
        if (work.isDone()) {
            work.get();
        }
        return ticks.get();
    }

    void whilePaused(Interlude interlude) throws Exception {
        writing.lock();
        try {
            interlude.run();
        } finally {
            writing.unlock();
        }
    }

    @Override
    public void close() throws Exception {
        finishing = true;
        work.get();
    }
}
