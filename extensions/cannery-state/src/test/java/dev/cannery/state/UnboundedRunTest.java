package dev.cannery.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class UnboundedRunTest {
    private static final String YAML = """
            params: {folder: .}
            sources:
              - {name: users, feed: {}, schema: {fields: {id: int not null, city: int}, primary_key: [id]}}
              - {name: orders, feed: {}, on_error: reject, schema: {fields: {no: int not null, id: int}, primary_key: [no]}}
              - {name: cities, file: '${folder}/cities.csv', schema: {fields: {city: int, name: string}}}
            transforms:
              - {name: place, lookup: {into: users, from: cities, by: city, fields: [name]}}
              - {name: embed, nest: {into: users, from: orders, by: id}}
              - {name: buyers, filter: size(record.orders) > 0, set: {orders: 'record.orders.map(o, o.no)'}, drop: [city]}
            sinks:
              - {name: out, file: {path: '${folder}/out.jsonl', format: debezium_json}}
              - {name: bad, input: orders.rejects, file: '${folder}/bad.csv'}
              - {name: copy, input: cities, file: '${folder}/cities.json'}
            """;

    private static Pipeline pipeline;

    @TempDir
    Path folder;

    private Thread thread;
    private FutureTask<Summary> run;

    @BeforeAll
    static void build(@TempDir Path built) throws Exception {
        pipeline = BuiltPipeline.of(built, YAML).load();
    }

    @BeforeEach
    void reset() throws IOException {
        Files.writeString(folder.resolve("cities.csv"), "city,name\n1,Oslo\n");
        Feed.MESSAGES.put("users", new CopyOnWriteArrayList<>());
        Feed.MESSAGES.put("orders", new CopyOnWriteArrayList<>());
    }

    @Test
    void commitsAsRowsComeAndResumesWithoutRepeating() throws Exception {
        start(pipeline);
        send("users", "{'after':{'id':1,'city':1},'op':'c'}");
        send("orders", "{'after':{'no':7,'id':1},'op':'c'}", "broken");
        assertThat(table(true)).containsExactly("{\"id\":1,\"name\":\"Oslo\",\"orders\":[7]}");
        assertThat(folder.resolve("bad.csv")).content().contains("orders:2");
        assertThat(folder.resolve("cities.json")).hasContent("[\n{\"city\":1,\"name\":\"Oslo\"}\n]");
        stop();

        start(pipeline);
        send("orders", "{'after':{'no':5,'id':1},'op':'c'}");
        stop();
        assertThat(table(true)).containsExactly("{\"id\":1,\"name\":\"Oslo\",\"orders\":[5,7]}");
        assertThat(Files.readAllLines(folder.resolve("bad.csv"))).hasSize(2);
    }

    @Test
    void takesBackWhatACrashedRunEmittedThoughTheReplayNeverDoes() throws Exception {
        start(pipeline);
        send("users", "{'after':{'id':1,'city':1},'op':'c'}");
        stop();

        // The order reaches the file, and its run fails before it can commit.
        Feed.MESSAGES.get("orders").addAll(List.of(json("{'after':{'no':7,'id':1},'op':'c'}"), Feed.FAULT));
        start(pipeline);
        assertThatThrownBy(run::get).hasMessageContaining(Feed.FAULT);
        assertThat(table(false)).hasSize(1);

        // This time the user is gone before the order comes.
        Feed.MESSAGES.get("orders").clear();
        start(pipeline);
        send("users", "{'before':{'id':1,'city':1},'op':'d'}");
        send("orders", "{'after':{'no':7,'id':1},'op':'c'}");
        stop();
        assertThat(table(false)).isEmpty();
    }

    @Test
    void refusesStateThatIsInUseOrWasWrittenForOtherTables(@TempDir Path built) throws Exception {
        start(pipeline);
        send("users", "{'after':{'id':1,'city':1},'op':'c'}");
        assertThatThrownBy(() -> pipeline.run(options())).hasMessageContaining("--state");
        stop();

        Pipeline wider =
                BuiltPipeline.of(built, YAML.replace("no: int", "no: bigint")).load();
        assertThatThrownBy(() -> wider.run(options()))
                .hasMessageContainingAll("does not fit node 'embed'", "no: bigint", "empty folder");
    }

    @Test
    void aFirstRunThatAppendsKeepsALastLineWithoutItsEnd(@TempDir Path built) throws Exception {
        Files.writeString(folder.resolve("bad.csv"), "origin,node,field,message,row\nmine,,,,");
        start(BuiltPipeline.of(built, YAML.replace("'${folder}/bad.csv'", "{path: '${folder}/bad.csv', mode: append}"))
                .load());
        send("orders", "broken");
        stop();
        assertThat(Files.readAllLines(folder.resolve("bad.csv"))).hasSize(3).contains("mine,,,,");
    }

    @Test
    void aTrialEndsByItself() {
        Feed.MESSAGES.get("users").add(json("{'after':{'id':1,'city':1},'op':'c'}"));
        Feed.MESSAGES.get("orders").add(json("{'after':{'no':7,'id':1},'op':'c'}"));
        pipeline.run(new RunOptions().param("folder", folder.toString()).limit(1));
        assertThat(folder.resolve("out.jsonl")).content().contains("[7]");
    }

    private RunOptions options() {
        return new RunOptions().param("folder", folder.toString()).state(folder.resolve("state"));
    }

    private void start(Pipeline chosen) {
        Feed.COMMITTED.clear();
        run = new FutureTask<>(() -> chosen.run(options()));
        thread = new Thread(run);
        thread.start();
    }

    private void send(String source, String... messages) throws Exception {
        List<String> feed = Feed.MESSAGES.get(source);
        Stream.of(messages).map(UnboundedRunTest::json).forEach(feed::add);
        while (Feed.COMMITTED.getOrDefault(source, 0) < feed.size()) {
            assertThat(run.isDone() ? run.get() : null).as("the run's end").isNull();
            Thread.sleep(10);
        }
    }

    private void stop() throws Exception {
        thread.interrupt();
        run.get();
    }

    private Collection<String> table(boolean exact) throws IOException {
        return Target.apply(folder.resolve("out.jsonl"), List.of("id"), exact);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
