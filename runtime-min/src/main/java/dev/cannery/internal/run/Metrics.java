package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.Summary;
import dev.cannery.api.data.Buffer;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.RunFailure;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.value.text.TextValues;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The run's account of each node's rows, from which the bounds on bad rows are judged and the summary is made. */
final class Metrics {
    /** A share of bad rows means little among fewer rows than this. */
    private static final long ROWS_FOR_A_SHARE = 1000;

    private final Map<String, NodeMetrics> accounts = new LinkedHashMap<>();

    private @Nullable PrintStream announcements;
    private @Nullable Arguments secrets;

    Metrics(Collection<Node> nodes) {
        for (Node node : nodes) {
            accounts.put(node.name(), new NodeMetrics());
        }
    }

    private NodeMetrics account(String node) {
        return requireNonNull(accounts.get(node));
    }

    /** Adds a thread's count of a node's rows, or of those at one of its named outputs. */
    synchronized void add(String node, String output, long in, long out) {
        NodeMetrics account = account(node);
        account.in += in;
        if (output.isEmpty()) {
            account.out += out;
        } else if (out > 0) {
            account.outputs.put(output, account.outputs.getOrDefault(output, 0L) + out);
        }
    }

    synchronized void count(String node, String what, long amount) {
        Map<String, Long> counts = account(node).counts;
        if (amount != 0) {
            counts.put(what, counts.getOrDefault(what, 0L) + amount);
        }
    }

    synchronized void dropCounts() {
        for (NodeMetrics account : accounts.values()) {
            account.counts.clear();
        }
    }

    synchronized void note(String node, String remark) {
        if (account(node).notes.add(remark) && announcements != null && secrets != null) {
            announcements.println("warning: node '" + node + "': " + secrets.hide(remark));
        }
    }

    /** Has each new remark printed at once too. */
    synchronized void announceTo(@Nullable PrintStream stream, Arguments arguments) {
        announcements = stream;
        secrets = arguments;
    }

    /** Counts a skipped or rejected row. */
    synchronized void countBad(BadRow row) {
        NodeMetrics account = account(row.node().name());
        if (account.bad++ == 0) {
            account.firstBad = row.describe();
        }
    }

    /** Stops the run if the row that was counted last is one more than {@code max_errors} allows. */
    synchronized void checkCount(BadRow row) {
        Node node = row.node();
        long bad = account(node.name()).bad;
        if (bad > node.maxErrors()) {
            throw new RunFailure(
                    row.describe() + "\nThat is bad row number " + bad + ", and max_errors is " + node.maxErrors()
                            + ".",
                    null);
        }
    }

    /** Judges the bounds that depend on all of a node's rows. */
    synchronized void checkTotals(Node node, boolean trial) {
        NodeMetrics account = account(node.name());
        boolean tooMany = account.bad > node.maxErrors();
        if (tooMany || (account.bad * 100.0 > node.maxErrorPercent() * account.in && node.maxErrorPercent() < 100)) {
            throw new RunFailure(
                    "node '" + node.name() + "': " + account.bad + " of " + account.in
                            + " rows are bad, and max_errors is "
                            + (tooMany ? node.maxErrors() : TextValues.format(node.maxErrorPercent()) + "%")
                            + "\nThe first: " + account.firstBad,
                    null);
        }
        if (account.out < node.minRows() && !trial) {
            throw new RunFailure(
                    "node '" + node.name() + "': it gave " + account.out + " rows, and min_rows is " + node.minRows(),
                    null);
        }
    }

    /** Judges the bounds on the bad rows of a node whose rows go on. */
    synchronized void checkSoFar(Node node) {
        NodeMetrics account = account(node.name());
        if (account.in >= ROWS_FOR_A_SHARE || account.bad > node.maxErrors()) {
            checkTotals(node, true);
        }
    }

    /** Hands over all that has been counted, for the metrics of another process to {@link #add(byte[])}. */
    synchronized byte[] take(Arguments arguments) {
        Buffer out = new Buffer(256);
        for (Map.Entry<String, NodeMetrics> entry : accounts.entrySet()) {
            entry.getValue().write(out, arguments);
            entry.setValue(new NodeMetrics());
        }
        return Arrays.copyOf(out.array(), out.length());
    }

    synchronized void add(byte[] taken) {
        Varints in = new Varints();
        in.moveTo(taken, 0);
        for (NodeMetrics account : accounts.values()) {
            account.add(in);
        }
    }

    synchronized long rowsIn(String node) {
        return account(node).in;
    }

    synchronized Summary summary(Duration elapsed, Arguments arguments) {
        List<Summary.Node> nodes = new ArrayList<>();
        for (Map.Entry<String, NodeMetrics> entry : accounts.entrySet()) {
            NodeMetrics account = entry.getValue();
            List<String> remarks = new ArrayList<>();
            for (Map.Entry<String, Long> count : account.counts.entrySet()) {
                remarks.add(count.getKey() + ": " + count.getValue());
            }
            for (String note : account.notes) {
                remarks.add(arguments.hide(note));
            }
            if (account.firstBad != null) {
                remarks.add("first bad row: " + arguments.hide(account.firstBad));
            }
            nodes.add(new Summary.Node(entry.getKey(), account.in, account.out, account.bad, remarks));
            for (Map.Entry<String, Long> output : account.outputs.entrySet()) {
                long rows = output.getValue();
                nodes.add(new Summary.Node(entry.getKey() + "." + output.getKey(), rows, rows, 0, List.of()));
            }
        }
        return new Summary(nodes, elapsed);
    }
}
