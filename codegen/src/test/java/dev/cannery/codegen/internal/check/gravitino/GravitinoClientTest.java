package dev.cannery.codegen.internal.check.gravitino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.cannery.api.plan.CatalogException;
import dev.cannery.api.plan.CatalogException.Reason;
import dev.cannery.codegen.internal.check.lock.LockedTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GravitinoClientTest {
    private static final String ID = "'columns':[{'name':'id','type':'long','nullable':false}]";

    private StandInServer server;

    @BeforeEach
    void start() throws IOException {
        server = new StandInServer();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private LockedTable load() throws CatalogException {
        return new GravitinoClient(Optional.of(GravitinoClient.basic("ann", "pw")), Duration.ofSeconds(30))
                .load(TableUrl.parse(server.url()));
    }

    private void assertFails(Reason reason, String message) {
        assertThatThrownBy(this::load)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        CatalogException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }

    @Test
    void sendsGravitinosMediaTypeAndTheCredentials() throws Exception {
        server.serve(ID);
        assertThat(load().columns()).containsExactly(Map.entry("id", "bigint not null"));
        assertThat(server.requests.get(0).getRequestHeaders())
                .containsEntry("Accept", List.of("application/vnd.gravitino.v1+json"))
                .containsEntry("Authorization", List.of("Basic YW5uOnB3"));
    }

    @Test
    void takesOnlyAPrimaryKeyAsTheKey() throws Exception {
        String columns = "'columns':[{'name':'a','type':'long'},{'name':'b','type':'long'}],";
        String unique = "{'indexType':'UNIQUE_KEY','fieldNames':[['a']]}";
        server.serve(columns + "'indexes':[" + unique + ",{'indexType':'primary_key','fieldNames':[['b'],['a']]}]");
        assertThat(load().primaryKey()).containsExactly("b", "a");
        server.serve(columns + "'indexes':[" + unique + "]");
        assertThat(load().primaryKey()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        MySQL                 | PRIMARY:a                  | 'properties':{'engine':'InnoDB'} | a
        PostgreSQL            | users_pkey:a               | 'properties':{} | a
        PostgreSQL, named     | pk_users:a                 | 'distribution':{'strategy':'none'} | a
        Paimon                | PAIMON_PRIMARY_KEY_INDEX:a | 'distribution':{'strategy':'hash'},'properties':{'bucket':'4'} | a
        Doris                 | by_a:a                     | 'properties':{'replication_allocation':'tag.location.default: 1'} |
        Doris, named as a key | PRIMARY:a                  | 'distribution':{'strategy':'hash'} |
        StarRocks             | a_pkey:a                   | 'properties':{'replication_num':'1'} |
        a nullable column     | by_b:b                     | 'properties':{} |
        ClickHouse            | PRIMARY:a                  | 'properties':{'engine':'ReplacingMergeTree'} |
        ClickHouse, sorted    | PRIMARY:a                  | 'sortOrders':[{'direction':'asc'}] |
        one for each column   | PRIMARY:a PRIMARY:b        | 'properties':{} |
        """)
    void takesAKeyOnlyWhereItIsUnique(String catalog, String indexes, String rest, String key) throws Exception {
        server.serve("'columns':[{'name':'a','type':'long','nullable':false},{'name':'b','type':'long'}],"
                + indexes.replaceAll("(\\w+):(\\w)", "{'indexType':'PRIMARY_KEY','name':'$1','fieldNames':[['$2']]}")
                        .replace(' ', ',')
                        .transform(list -> "'indexes':[" + list + "],")
                + rest);
        assertThat(load().primaryKey()).as(catalog).isEqualTo(key == null ? List.of() : List.of(key));
    }

    @Test
    void passesOnTheServersMessageAndDoesNotAskAgain() {
        server.handler = exchange ->
                StandInServer.reply(exchange, 404, "{\"code\":1003,\"message\":\"Table users does not exist\"}");
        assertFails(Reason.REFUSED, "404 for lake.db.shop.users: Table users does not exist");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void explainsAnswersThatAreNotGravitinos() {
        server.handler = exchange -> StandInServer.reply(exchange, 401, "<html>no</html>");
        assertFails(Reason.REFUSED, "check the credentials");
        server.handler = exchange -> StandInServer.reply(exchange, 200, "<html>welcome</html>");
        assertFails(Reason.REFUSED, "not a Gravitino table");
    }

    @Test
    void triesAgainAfterAServerError() throws Exception {
        server.serve(ID);
        HttpHandler healthy = server.handler;
        server.handler = exchange -> {
            server.handler = healthy;
            StandInServer.reply(exchange, 503, "");
        };
        assertThat(load().columns()).containsKey("id");

        server.handler = exchange -> StandInServer.reply(exchange, 500, "{\"message\":\"the database is down\"}");
        assertFails(Reason.UNREACHABLE, "the database is down");
        assertThat(server.requests).hasSize(2 + 3);
    }

    @Test
    void givesUpOnABodyThatNeverEnds() {
        server.handler = exchange -> exchange.sendResponseHeaders(200, 1000);
        GravitinoClient impatient = new GravitinoClient(Optional.empty(), Duration.ofMillis(300));
        assertThatThrownBy(() -> impatient.load(TableUrl.parse(server.url()))).hasMessageContaining("no answer");
    }

    @Test
    void keepsTheCredentialsFromAnotherServer() throws Exception {
        try (StandInServer other = new StandInServer()) {
            other.serve(ID);
            server.handler = exchange -> {
                exchange.getResponseHeaders().add("Location", server.requests.size() == 1 ? "/moved" : other.url());
                StandInServer.reply(exchange, 307, "");
            };
            assertThat(load().columns()).containsKey("id");
            assertThat(server.requests.get(1).getRequestHeaders()).containsKey("Authorization");
            assertThat(other.requests.get(0).getRequestHeaders()).doesNotContainKey("Authorization");
        }
    }

    @Test
    void encodesNamesOnceAndRefusesCredentialsInTheUrl() {
        assertThat(TableUrl.parse(server.url() + " ü%20100%").uri().getRawPath())
                .endsWith("/users%20%C3%BC%20100%25");
        assertThatThrownBy(() -> TableUrl.parse(server.url().replace("//", "//ann:pw@")))
                .hasMessage("credentials belong under 'auth', not in the URL");
    }
}
