package dev.cannery.codegen.internal.check.schema;

import dev.cannery.api.data.Column;
import dev.cannery.api.run.Setting;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.read.options.Vocabulary;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import java.util.Optional;
import java.util.function.Function;

/**
 * What {@code ${…}} means under {@code schema}: a property of the build, or a variable of its environment. One that is
 * not set stays as it was written, since the lock may make it needless.
 */
public final class SchemaVocabulary implements Vocabulary {
    private static final String ENVIRONMENT = "env.";

    private final Function<String, Optional<String>> properties;
    private final Function<String, Optional<String>> variables;

    public SchemaVocabulary(
            Function<String, Optional<String>> properties, Function<String, Optional<String>> variables) {
        this.properties = properties;
        this.variables = variables;
    }

    private Optional<String> value(String name) {
        return name.startsWith(ENVIRONMENT)
                ? variables.apply(name.substring(ENVIRONMENT.length()))
                : properties.apply(name);
    }

    @Override
    public boolean knows(String name) {
        return value(name).isPresent();
    }

    @Override
    public Optional<Setting.Part> reference(String name, Position position) {
        return Optional.of(value(name)
                .map(text -> new Setting.Part(Setting.From.TEXT, text))
                .orElse(new Setting.Part(Setting.From.PARAM, name)));
    }

    @Override
    public Optional<Column> column(Yaml.Scalar name, Optional<String> input) {
        throw new IllegalStateException("no option of a schema is a column");
    }
}
