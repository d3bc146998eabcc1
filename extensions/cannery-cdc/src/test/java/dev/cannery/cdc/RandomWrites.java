package dev.cannery.cdc;

import dev.cannery.jdbc.testing.DatabaseServer;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Commits transactions of random changes to a few users and orders. Each also adds the next number to {@code ticks}. */
final class RandomWrites implements AutoCloseable {
    private final Random random = new Random(11);
    private final AtomicInteger ticks = new AtomicInteger();
    private final int keys;
    private final FutureTask<Integer> work;
    private volatile boolean finishing;

    RandomWrites(DatabaseServer server, int keys) {
        this.keys = keys;
        work = new FutureTask<>(() -> write(server));
        new Thread(work).start();
    }

    private int write(DatabaseServer server) throws Exception {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            while (!finishing) {
                for (int left = random.nextInt(4); left >= 0; left--) {
                    for (String sql : change()) {
                        statement.execute(sql);
                    }
                }
                statement.execute("INSERT INTO ticks VALUES (" + (ticks.get() + 1) + ")");
                connection.commit();
                ticks.incrementAndGet();
                Thread.sleep(20);
            }
        }
        return ticks.get();
    }

    private List<String> change() {
        String table = random.nextInt(3) == 0 ? "users" : "orders";
        int id = random.nextInt(keys);
        int other = random.nextInt(keys);
        int value = random.nextInt(5);
        boolean users = table.equals("users");
        String delete = "DELETE FROM " + table + " WHERE id = " + id;
        return switch (random.nextInt(6)) {
            case 0 -> List.of(delete);
            case 1 -> List.of(delete, "UPDATE " + table + " SET id = " + id + " WHERE id = " + other);
            case 2 ->
                List.of("UPDATE " + table + (users ? " SET score = " + value : " SET user_id = " + other)
                        + " WHERE id = " + id);
            case 3 -> List.of("UPDATE orders SET total = " + value + " WHERE user_id = " + other);
            default ->
                List.of(
                        delete,
                        "INSERT INTO " + table + " VALUES (" + id + ", " + (users ? "" : other + ", ") + value + ")");
        };
    }

    int ticks() {
        return ticks.get();
    }

    /** Stops, and gives the last tick. */
    int finish() throws Exception {
        finishing = true;
        return work.get();
    }

    @Override
    public void close() {
        finishing = true;
    }
}
