package dev.cannery.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserPatternsTest {
    @ParameterizedTest
    @ValueSource(strings = {"(a{100}){11}", "((a{10}b){2,10}|c){11,}", "([)]{40}){40}", "(\\){40}){40}"})
    void nestedCountsMultiply(String regex) {
        assertThatThrownBy(() -> UserPatterns.compile(regex)).hasMessageContaining("multiply to over 1000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(a{100}){10}",
                "(a{900})b{900}",
                "([]{900}]){9}",
                "([[:alpha:]{900}]){9}",
                "(\\Q{900}\\E){9}",
                "\\x{2000}{9}",
                "a{"
            })
    void whatOnlyLooksLikeThatIsCompiled(String regex) {
        assertThat(UserPatterns.compile(regex).pattern()).isEqualTo(regex);
    }
}
