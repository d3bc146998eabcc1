package dev.cannery.jdbc;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Resyncable;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;

/** The unbounded source {@code family}, which gives the parts that a test puts into {@link #PARTS}. */
public final class FamilyFeed implements Source<FamilyFeed.Part>, Resyncable {
    static final BlockingQueue<Part> PARTS = new LinkedBlockingQueue<>();

    private final List<Part> unsaved = new ArrayList<>();
    private boolean caughtUp = true;
    private boolean stale;

    /** What the source is doing once it has read a part. */
    enum Phase {
        STREAMING,
        CATCHING_UP,
        STALE
    }

    /** Some changes, and the news of what the run has done with them. */
    public static final class Part {
        final List<Family.Change> changes;
        final Phase phase;
        final CountDownLatch committing = new CountDownLatch(1);
        final CountDownLatch saved = new CountDownLatch(1);

        Part(List<Family.Change> changes, Phase phase) {
            this.changes = changes;
            this.phase = phase;
        }
    }

    public FamilyFeed(RunContext context) {}

    @Override
    public Source.Reader<Part> reader(SourceOutputs outputs) {
        return new Source.Reader<>() {
            @Override
            public Part next() throws InterruptedException {
                return PARTS.take();
            }

            @Override
            public void read(Part part) {
                for (Family.Change change : part.changes) {
                    boolean update = change.before() != null && change.after() != null;
                    emit(
                            outputs.table(change.table()),
                            change.before(),
                            update ? RowKind.UPDATE_BEFORE : RowKind.DELETE);
                    emit(outputs.table(change.table()), change.after(), update ? RowKind.UPDATE_AFTER : RowKind.INSERT);
                }
                caughtUp = part.phase == Phase.STREAMING;
                stale |= part.phase == Phase.STALE;
                unsaved.add(part);
            }
        };
    }

    private static void emit(Output output, Family.Member member, RowKind kind) {
        if (member != null) {
            Row row = output.row();
            Object[] values = {member.id(), member.up(), member.pal(), member.code()};
            for (int i = 0; i < values.length; i++) {
                row.cell(i).setValue(values[i]);
            }
            row.envelope().setKind(kind);
            row.envelope().setOrigin("family", member.id());
            output.emit();
        }
    }

    @Override
    public String position() {
        unsaved.forEach(part -> part.committing.countDown());
        return null;
    }

    @Override
    public void committed() {
        unsaved.forEach(part -> part.saved.countDown());
        unsaved.clear();
    }

    @Override
    public Set<Integer> stale() {
        return stale ? Set.of(0, 1, 2) : Set.of();
    }

    @Override
    public void beginResync(Set<Integer> tables) {
        stale = false;
    }

    @Override
    public boolean isCaughtUp() {
        return caughtUp;
    }

    @Override
    public void endResync() {}

    @Override
    public void requireWholeOldRows(int table, String node) {}

    @Override
    public void readOnce() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void retire() {}

    @Doc("No options.")
    public record Options() {}

    /** Plans the source. Its schema is that of each of its tables. */
    @AutoService(Factory.class)
    public static final class Plan implements SourceFactory<Options> {
        @Override
        public String key() {
            return "family";
        }

        @Override
        public Class<Options> options() {
            return Options.class;
        }

        @Override
        public void plan(Options options, SourcePlanning planning) {
            Table table = planning.declared().orElseThrow().withChanges(true).withBounded(false);
            Family.TABLES.forEach(name -> planning.table(table.withName(name)));
            planning.runs(FamilyFeed.class);
        }
    }
}
