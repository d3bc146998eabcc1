package com.example.acme;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.GenericDialect;

/** A user's dialect, which gives new tables a type of H2's own. */
@AutoService(Dialect.class)
public final class H2Dialect extends GenericDialect {
    public H2Dialect() {
        super("h2");
    }

    @Override
    protected String spell(Type type) {
        return type.kind() == Kind.STRING ? "VARCHAR_IGNORECASE" : super.spell(type);
    }
}
