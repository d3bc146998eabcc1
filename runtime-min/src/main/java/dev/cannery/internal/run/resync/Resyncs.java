package dev.cannery.internal.run.resync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Resyncable;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.UsageException;
import dev.cannery.internal.graph.ResyncPlan;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Execution;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.MessageText;
import dev.cannery.internal.run.ResyncHooks;
import dev.cannery.internal.run.state.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Leads a run's resyncs, one at a time. A resync reads some tables again, waits until their sources have caught up, and
 * then has each {@link Mirror} that they feed sweep. It is called only while no row is under way.
 */
public final class Resyncs implements ResyncHooks {
    private static final String ALL = "all";

    /** Among the positions of every state but one of version 1. */
    private static final String VERSION = "#resyncs";

    /** Among the positions is how each target's keys are known: by a {@link KeyLog}, or in one of these ways. */
    private static final String READ_BACK = "read back";

    private static final String UNKNOWN = "unknown";

    private final Execution run;
    private final Runnable flushOperators;
    private final Checkpoint checkpoint;
    private final Holders holders;
    private final List<ResyncPlan.Feed> feeds;
    private final Map<String, Resyncable> sources;
    private final Set<Integer> wanted = new TreeSet<>();
    private final Set<Resyncable> reading = new LinkedHashSet<>();
    private final List<Mirror> sweeping = new ArrayList<>();

    /** The targets that have rows of which their {@link KeyLog} knows nothing. */
    private final Set<ResyncPlan.Holder> unlogged = new HashSet<>();

    /** Whether no source has delivered a row to this state, so that none can be stale. */
    private boolean fresh;

    private Resyncs(Execution run, Checkpoint checkpoint, Map<String, Resyncable> sources, Runnable flushOperators) {
        this.run = run;
        this.checkpoint = checkpoint;
        this.feeds = run.graph.resyncs().feeds();
        this.sources = sources;
        this.flushOperators = flushOperators;
        this.holders = new Holders(run, this::canResync);
    }

    /**
     * Makes the resyncs of a run that has not begun.
     *
     * @param sources by node, those of the run's sources that can resync; filled before {@link #configure()}
     * @param flushOperators has the operators of the streams pass on all that they can
     */
    public static ResyncHooks create(
            Execution run, Checkpoint checkpoint, Map<String, Resyncable> sources, Runnable flushOperators) {
        return new Resyncs(run, checkpoint, sources, flushOperators);
    }

    @Override
    public void opened(Vertex vertex) throws IOException {
        holders.add(vertex);
    }

    @Override
    public Sink.Refusals watch(Vertex vertex, int input, Sink.Refusals refusals) {
        return holders.watch(vertex, input, refusals);
    }

    @Override
    public Sink.Writer watch(Vertex vertex, int input, Row row, Sink.Writer writer) {
        return holders.watch(vertex, input, row, writer);
    }

    @Override
    public void beforeSinksCommit() {
        holders.prepare();
    }

    @Override
    public void afterSinksCommit() {
        holders.committed();
    }

    @Override
    public void configure() {
        for (ResyncPlan.Feed feed : feeds) {
            Resyncable source = sources.get(feed.source());
            if (source != null && !feed.needsOldRows().isEmpty()) {
                source.requireWholeOldRows(feed.index(), feed.needsOldRows());
            }
        }
        run.options.resync().forEach(this::request);
    }

    private void request(String name) {
        List<Integer> able =
                IntStream.range(0, feeds.size()).filter(this::canResync).boxed().toList();
        List<Integer> named = able.stream()
                .filter(feed -> name.equals(ALL) || ("." + feeds.get(feed).table()).endsWith("." + name))
                .toList();
        if (named.isEmpty()) {
            throw new UsageException(
                    able.isEmpty()
                            ? "--resync is for a pipeline with a cdc source"
                            : "--resync: no table " + MessageText.quote(name) + " is captured; name all, or some of "
                                    + names(able));
        }
        wanted.addAll(named);
    }

    private boolean canResync(int feed) {
        return sources.containsKey(feeds.get(feed).source());
    }

    @Override
    public boolean rebuilds(String node) {
        List<Mirror> sides = holders.mirrors.stream()
                .filter(mirror -> mirror.holder.kind() == ResyncPlan.Kind.NESTED
                        && mirror.holder.node().equals(node))
                .toList();
        if (sides.isEmpty()) {
            return !sources.isEmpty()
                    && run.graph.resyncs().holders().stream()
                            .noneMatch(holder -> holder.node().equals(node) && holder.kind() == ResyncPlan.Kind.NESTED);
        }
        List<Mirror> streamed =
                sides.stream().filter(mirror -> !mirror.isBounded()).toList();
        boolean able = sides.size() == 2
                && streamed.stream().allMatch(mirror -> obstacle(mirror.holder).isEmpty());
        if (able) {
            streamed.forEach(mirror -> wanted.addAll(mirror.holder.feeds()));
        }
        return able;
    }

    /** Bounded sources come whole on every start, so what no longer comes must go. */
    @Override
    public void beforeBounded() {
        holders.mirrors.stream().filter(Mirror::isBounded).forEach(Mirror::begin);
    }

    /** Finds what has changed since the last run. */
    @Override
    public void beforeStream() {
        holders.mirrors.stream().filter(Mirror::isBounded).forEach(this::sweep);
        fresh = sources.keySet().stream().allMatch(source -> checkpoint.position(source) == null);
        findUnlogged();
        for (int feed = 0; feed < feeds.size(); feed++) {
            ResyncPlan.Feed plan = feeds.get(feed);
            if (canResync(feed)
                    && hasChanged("#plan " + plan.source() + " " + plan.table(), fingerprint(plan))
                    && !plan.fingerprint().isEmpty()) {
                want(feed, "its columns, its transforms or their params have changed");
            }
        }
        holders.lookedUp.forEach((holder, digest) -> {
            if (hasChanged("#lookup " + holder.node() + " " + holder.table(), digest.value())) {
                holder.feeds()
                        .forEach(feed ->
                                want(feed, "table '" + holder.table() + "' of '" + holder.node() + "' has changed"));
            }
        });
        begin();
        fresh = false;
    }

    /** A log that begins later than its target, as under another node's name or for another key, lacks keys for good. */
    private void findUnlogged() {
        boolean isVersion1 = !fresh && checkpoint.position(VERSION) == null;
        for (Mirror mirror : holders.mirrors) {
            ResyncPlan.Holder holder = mirror.holder;
            if (holder.kind() == ResyncPlan.Kind.TARGET) {
                String name = "#keys " + holder.target() + " " + holder.table();
                String then = isVersion1 ? UNKNOWN : checkpoint.position(name);
                String now = holders.logged.getOrDefault(holder, READ_BACK);
                if (then != null && !now.equals(then) && !now.equals(READ_BACK)) {
                    unlogged.add(holder);
                }
                checkpoint.advance(name, unlogged.contains(holder) ? UNKNOWN : now);
            }
        }
        checkpoint.advance(VERSION, sources.isEmpty() ? null : "1");
    }

    private String fingerprint(ResyncPlan.Feed feed) {
        String values = feed.params().stream().map(run.arguments::text).collect(joining("\n"));
        return UUID.nameUUIDFromBytes((feed.fingerprint() + values).getBytes(UTF_8))
                .toString();
    }

    private boolean hasChanged(String name, String value) {
        String old = checkpoint.position(name);
        checkpoint.advance(name, value);
        return old != null && !old.equals(value);
    }

    private void want(int feed, String why) {
        String table = "'" + feeds.get(feed).table() + "'";
        if (canResync(feed)) {
            wanted.add(feed);
            run.metrics.note(feeds.get(feed).source(), table + " is read again, since " + why);
        } else {
            run.metrics.note(
                    feeds.get(feed).source(),
                    "the rows of " + table + " that were written before are out of date, since " + why
                            + ", and this source cannot give them again");
        }
    }

    /** Ends a resync that is ready, settles the sinks, and begins the next. */
    @Override
    public void beforeStreamCommit(Runnable settleSinks) {
        boolean caughtUp = sources.values().stream().allMatch(Resyncable::isCaughtUp);
        List<Mirror> swept = List.of();
        if (caughtUp) {
            swept = List.copyOf(sweeping);
            swept.forEach(this::sweep);
            sweeping.clear();
            reading.forEach(Resyncable::endResync);
            reading.clear();
        }
        if (caughtUp
                && sources.values().stream().allMatch(source -> source.stale().isEmpty())) {
            settleSinks.run();
        }
        for (Mirror mirror : swept) {
            try {
                mirror.checkSweep();
            } catch (Exception e) {
                throw Failures.of(mirror.holder.node(), e);
            }
        }
        if (reading.isEmpty()) {
            begin();
        }
    }

    /** What a nest loses is passed on at once, so that the mirrors after it hear of it before they sweep. */
    private void sweep(Mirror mirror) {
        try {
            mirror.sweep();
        } catch (Exception e) {
            throw Failures.of(mirror.holder.node(), e);
        }
        flushOperators.run();
    }

    private void begin() {
        for (int feed = 0; feed < feeds.size(); feed++) {
            Resyncable source = sources.get(feeds.get(feed).source());
            if (source != null && source.stale().contains(feeds.get(feed).index())) {
                wanted.add(feed);
            }
        }
        chooseMirrors();
        sweeping.forEach(Mirror::begin);
        sources.forEach((node, source) -> {
            Set<Integer> tables = wanted.stream()
                    .map(feeds::get)
                    .filter(feed -> feed.source().equals(node))
                    .map(ResyncPlan.Feed::index)
                    .collect(Collectors.toSet());
            if (!tables.isEmpty()) {
                source.beginResync(tables);
                reading.add(source);
            }
        });
        wanted.clear();
    }

    /** A mirror can sweep only if all its rows come again, so the tables that are united in it are read together. */
    private void chooseMirrors() {
        for (int known = 0; known < wanted.size(); ) {
            known = wanted.size();
            sweeping.clear();
            for (Mirror mirror : holders.mirrors) {
                if (!mirror.isBounded()
                        && !Collections.disjoint(mirror.holder.feeds(), wanted)
                        && canSweep(mirror.holder)) {
                    wanted.addAll(mirror.holder.feeds());
                    sweeping.add(mirror);
                }
            }
        }
    }

    private boolean canSweep(ResyncPlan.Holder holder) {
        Optional<String> obstacle = obstacle(holder);
        if (obstacle.isPresent() && !fresh) {
            throw new RunException(names(wanted) + " must be read again, but node '" + holder.node()
                    + "' could not remove the rows that no longer come, since " + obstacle.get()
                    + "; empty its target, and give --state an empty folder");
        }
        return obstacle.isEmpty();
    }

    private Optional<String> obstacle(ResyncPlan.Holder holder) {
        if (!holder.obstacle().isEmpty()) {
            return Optional.of("'" + holder.obstacle() + "' may not give all its rows again");
        } else if (unlogged.contains(holder)) {
            return Optional.of("it cannot be read back, and has rows from before its present record of keys");
        }
        return holder.feeds().stream()
                .filter(feed -> !canResync(feed))
                .findFirst()
                .map(feed -> "it also has rows of '" + feeds.get(feed).source() + "', which cannot be read again");
    }

    private String names(Collection<Integer> some) {
        return some.stream().map(feed -> feeds.get(feed).table()).distinct().collect(joining(", "));
    }
}
