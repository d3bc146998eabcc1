package dev.cannery.internal.connector;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SpillList;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.value.TextRules;

/**
 * The one way from a run to what {@link RunContext#provide} gives. Only connectors ask, so a jar in which no other class
 * names {@link Codecs} or {@link SpillList} needs neither this class nor what it names.
 */
public final class ConnectorServices {
    private ConnectorServices() {}

    public static <T> T provide(Class<T> type, RunContext context) {
        if (type == Codecs.class) {
            return type.cast(new StandardCodecs(context, TextRules.DEFAULT));
        } else if (type == SpillList.class) {
            return type.cast(new TapeList(Spill.of(context)));
        }
        throw new IllegalArgumentException("a run provides no " + type.getName());
    }
}
