package dev.cannery.jdbc.internal.database;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import java.util.Optional;

/** Where a database is and how to log in, as the pipeline says it. */
public record Access(Setting url, Optional<Setting> username, Optional<Setting> password) {
    public Database resolve(RunContext context) {
        return new Database(context.resolve(url), username.map(context::resolve), password.map(context::resolve));
    }
}
