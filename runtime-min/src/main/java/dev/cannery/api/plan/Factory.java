package dev.cannery.api.plan;

import java.net.URI;
import java.util.Optional;

/**
 * What sources, transforms and sinks have in common. List an implementation in
 * {@code META-INF/services/dev.cannery.api.plan.Factory}, and a pipeline that depends on its jar can use its key.
 *
 * <p>The options are a public record, from which parsing, error messages, the JSON Schema, the reference and the
 * studio's form all derive. A component {@code batchSize} is the key {@code batch_size}. It is required unless it is
 * an {@code Optional} or has a {@link Default}, and it may be:
 *
 * <ul>
 *   <li>a {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double}, enum or {@code Duration};
 *   <li>a {@link dev.cannery.api.data.Column}, which names a column of the input and is checked against it;
 *   <li>a {@link dev.cannery.api.data.Type};
 *   <li>a {@link dev.cannery.api.run.Setting}, for text that may come from a param or the environment;
 *   <li>a {@code List}, which also takes a single item, or a {@code Map} in written order;
 *   <li>another such record;
 *   <li>an {@code Object}, for any YAML as lists, maps, strings and nulls.
 * </ul>
 *
 * @param <O> the options record
 */
public sealed interface Factory<O extends Record> permits SourceFactory, TransformFactory, SinkFactory {
    /** The YAML key. It is part of users' pipelines, so it must never change. */
    String key();

    Class<O> options();

    /** A few words for a menu or a heading. */
    default String title() {
        return key();
    }

    /** The group under which the reference and the studio list it. */
    default String category() {
        return "Other";
    }

    /** Where to read more. */
    default Optional<URI> documentation() {
        return Optional.empty();
    }
}
