package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.Summary;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.text.TextValues;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The run's account of each node's rows, from which the bounds on bad rows are judged and the summary is made. */
final class Ledger {
    private final Map<String, Account> accounts = new LinkedHashMap<>();

    private @Nullable PrintStream announcements;
    private @Nullable Arguments secrets;

    private static final class Account {
        long in;
        long out;
        long bad;

        @Nullable
        String firstBad;

        final Map<String, Long> outputs = new TreeMap<>();
        final Map<String, Long> counts = new TreeMap<>();
        final Set<String> notes = new LinkedHashSet<>();
    }

    Ledger(Collection<Node> nodes) {
        for (Node node : nodes) {
            accounts.put(node.name(), new Account());
        }
    }

    private Account account(String node) {
        return requireNonNull(accounts.get(node));
    }

    /** Adds a thread's count of a node's rows, or of those at one of its named outputs. */
    synchronized void add(String node, String output, long in, long out) {
        Account account = account(node);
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

    /** Counts a skipped or rejected row, and stops the run if it is one more than {@code max_errors} allows. */
    synchronized void countBad(BadRow row) {
        Node node = row.node();
        Account account = account(node.name());
        if (account.bad++ == 0) {
            account.firstBad = row.describe();
        }
        if (account.bad > node.maxErrors()) {
            throw new RunFailure(
                    row.describe() + "\nThat is bad row number " + account.bad + ", and max_errors is "
                            + node.maxErrors() + ".",
                    null);
        }
    }

    /** Judges the bounds that depend on all of a node's rows. */
    synchronized void checkTotals(Node node, boolean trial) {
        Account account = account(node.name());
        if (account.bad * 100.0 > node.maxErrorPercent() * account.in && node.maxErrorPercent() < 100) {
            throw new RunFailure(
                    "node '" + node.name() + "': " + account.bad + " of " + account.in
                            + " rows are bad, and max_errors is " + TextValues.format(node.maxErrorPercent())
                            + "%\nThe first: " + account.firstBad,
                    null);
        }
        if (account.out < node.minRows() && !trial) {
            throw new RunFailure(
                    "node '" + node.name() + "': it gave " + account.out + " rows, and min_rows is " + node.minRows(),
                    null);
        }
    }

    synchronized long rowsIn(String node) {
        return account(node).in;
    }

    synchronized Summary summary(Duration elapsed, Arguments arguments) {
        List<Summary.Node> nodes = new ArrayList<>();
        for (Map.Entry<String, Account> entry : accounts.entrySet()) {
            Account account = entry.getValue();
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
