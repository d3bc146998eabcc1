package dev.cannery.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.format.change.ChangeReader;
import dev.cannery.internal.format.change.MessageDialect;
import dev.cannery.internal.format.change.TableChoice;
import dev.cannery.internal.value.TextRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** An unbounded source of Debezium messages that a test hands it, with the number of messages as its position. */
public final class Feed implements Source<String> {
    /** The message on which it fails. */
    static final String FAULT = "the feed has failed";

    /** By node, what is to be read. */
    static final Map<String, List<String>> MESSAGES = new ConcurrentHashMap<>();
    /** By node, how many messages are committed. */
    static final Map<String, Integer> COMMITTED = new ConcurrentHashMap<>();

    private final String node;
    private final Table table;
    private int read;

    public Feed(RunContext context, Table table) {
        this.node = context.node();
        this.table = table;
    }

    @Override
    public void resume(String position) {
        read = Integer.parseInt(position);
    }

    @Override
    public String position() {
        return Integer.toString(read);
    }

    @Override
    public void committed() {
        COMMITTED.put(node, read);
    }

    @Override
    public Source.Reader<String> reader(SourceOutputs outputs) {
        ChangeReader changes = new ChangeReader(
                MessageDialect.DEBEZIUM,
                table,
                TextRules.DEFAULT,
                new TableChoice(Optional.empty(), table.schema()),
                Optional.empty(),
                outputs);
        return new Source.Reader<>() {
            @Override
            public String next() throws InterruptedException {
                while (MESSAGES.get(node).size() <= read) {
                    Thread.sleep(5);
                }
                return MESSAGES.get(node).get(read);
            }

            @Override
            public void read(String message) {
                if (message.equals(FAULT)) {
                    throw new RunException(FAULT);
                }
                byte[] bytes = message.getBytes(UTF_8);
                changes.read(bytes, 0, bytes.length, node, ++read, null);
            }
        };
    }

    @Doc("No options.")
    public record Options() {}

    /** Plans the source {@code feed}. */
    @AutoService(Factory.class)
    public static final class Plan implements SourceFactory<Options> {
        @Override
        public String key() {
            return "feed";
        }

        @Override
        public Class<Options> options() {
            return Options.class;
        }

        @Override
        public void plan(Options options, SourcePlanning planning) {
            Table table = planning.declared().orElseThrow().withChanges(true).withBounded(false);
            planning.table(table);
            planning.runs(Feed.class, table);
        }
    }
}
