package dev.cannery.codegen.internal.read;

import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.read.options.OptionPositions;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import java.util.List;

/**
 * A node as it was written.
 *
 * @param places where the parts of its keys stand
 * @param uses its kind keys, in written order
 * @param flawed whether some of it could not be understood, so that what it gives is in doubt
 */
public record NodeSpec(
        Role role, NodeKeys keys, OptionPositions places, Yaml.Mapping yaml, List<Use> uses, boolean flawed) {
    /** A kind key and its options. */
    public record Use(Factory<?> factory, Yaml.Scalar key, Yaml options) {}

    public String name() {
        return keys.name();
    }

    public Position position() {
        return places.of(keys.name());
    }
}
