package dev.cannery.codegen.internal.plan.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.function.NamedFunction;
import java.util.UUID;
import org.junit.jupiter.api.Test;

public class JavaFunctionTest {
    @NamedFunction(name = "token", doc = "A new token.", deterministic = false)
    public static String token() {
        return token(8);
    }

    public static String token(long length) {
        return UUID.randomUUID().toString().substring(0, (int) length);
    }

    @Test
    void anOverloadOfAFunctionThatIsNotDeterministicIsNotEither() {
        assertThat(Overloads.overloads(JavaFunctionTest.class, "token"))
                .hasSize(2)
                .allMatch(JavaFunction::isUnsteady);
    }
}
