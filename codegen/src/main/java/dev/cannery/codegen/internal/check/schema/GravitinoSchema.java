package dev.cannery.codegen.internal.check.schema;

import dev.cannery.api.data.Table;
import dev.cannery.api.plan.CatalogException;
import dev.cannery.api.plan.CatalogException.Reason;
import dev.cannery.api.run.Setting;
import dev.cannery.codegen.internal.check.gravitino.GravitinoClient;
import dev.cannery.codegen.internal.check.gravitino.TableUrl;
import dev.cannery.codegen.internal.check.lock.SchemaLock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A source's {@code schema_url}. */
final class GravitinoSchema {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private GravitinoSchema() {}

    /**
     * The table, or nothing after errors.
     *
     * @param written the URL before substitution. The lock goes by it, and so is the same whichever server a build asks.
     */
    static Optional<Table> fetch(SchemaOptions options, String written, String name, SourceLock lock) {
        Setting url = options.schemaUrl().orElseThrow();
        String from = "Gravitino's " + TableUrl.tableOf(written).orElse(written.replaceFirst("^.*://[^/]*", ""));
        SchemaLock.Fetch fetch = () -> {
            TableUrl table;
            try {
                table = TableUrl.parse(text(url));
            } catch (IllegalArgumentException e) {
                throw new CatalogException(Reason.REFUSED, String.valueOf(e.getMessage()));
            }
            return Map.of(name, new GravitinoClient(authorization(options), TIMEOUT).load(table));
        };
        return lock.tables(url, from, fetch, options.override()).stream()
                .findFirst()
                .map(table -> table.withName(name));
    }

    private static Optional<String> authorization(SchemaOptions options) throws CatalogException {
        if (options.auth().isEmpty()) {
            return Optional.empty();
        }
        SchemaOptions.Auth auth = options.auth().get();
        return Optional.of(
                auth.token().isPresent()
                        ? GravitinoClient.bearer(text(auth.token().get()))
                        : GravitinoClient.basic(
                                text(auth.user().orElseThrow()),
                                text(auth.password().orElse(Setting.of("")))));
    }

    private static String text(Setting setting) throws CatalogException {
        for (Setting.Part part : setting.parts()) {
            if (part.from() != Setting.From.TEXT) {
                throw new CatalogException(
                        Reason.NOT_CONFIGURED,
                        "Gravitino cannot be asked, as the build has no value for ${" + part.text() + "}");
            }
        }
        return setting.toString();
    }
}
