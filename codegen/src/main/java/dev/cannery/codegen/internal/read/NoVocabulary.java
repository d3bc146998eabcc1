package dev.cannery.codegen.internal.read;

import dev.cannery.api.data.Column;
import dev.cannery.api.run.Setting;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.read.options.Vocabulary;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import java.util.Optional;

/** The vocabulary of options that name no column and no param. */
public final class NoVocabulary implements Vocabulary {
    @Override
    public Optional<Column> column(Yaml.Scalar name, Optional<String> input) {
        throw new IllegalStateException("these options have no input whose column they could name");
    }

    @Override
    public Optional<Setting.Part> reference(String name, Position position) {
        throw new IllegalStateException("these options cannot refer to " + name);
    }

    @Override
    public boolean knows(String name) {
        return false;
    }
}
