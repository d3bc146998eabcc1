package dev.cannery.codegen.internal.check;

/** What every {@link dev.cannery.api.plan.Factory} says of itself, given once to a constructor. */
public abstract class FactoryFacts<O extends Record> {
    private final String key;
    private final Class<O> options;
    private final String title;
    private final String category;

    protected FactoryFacts(String key, Class<O> options, String title, String category) {
        this.key = key;
        this.options = options;
        this.title = title;
        this.category = category;
    }

    public final String key() {
        return key;
    }

    public final Class<O> options() {
        return options;
    }

    public final String title() {
        return title;
    }

    public final String category() {
        return category;
    }
}
