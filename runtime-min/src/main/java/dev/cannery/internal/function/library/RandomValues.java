package dev.cannery.internal.function.library;

import dev.cannery.api.data.TextCell;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.Scratch;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.Unsteady;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Random values. */
@Doc("Random values")
public final class RandomValues {
    private RandomValues() {}

    @NamedFunction(
            name = {"rand", "random"},
            doc =
                    "A double from 0 to below 1, new for each call. With a seed it depends on that alone, so it is the same in every run.")
    @Examples({"RAND() < 1 => true", "RAND(42) => 0.7275636800328681"})
    @Unsteady
    public static double rand() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Total
    public static double rand(long seed, @Scratch Random random) {
        random.setSeed(seed);
        return random.nextDouble();
    }

    @NamedFunction(name = "uuid", doc = "A random UUID, as text.", deterministic = false)
    @Examples({"LENGTH(UUID()) => 36", "UUID() = UUID() => false"})
    public static void uuid(TextCell result, @Scratch Uuids uuids) {
        uuids.next(result);
    }
}
