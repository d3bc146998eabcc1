package dev.cannery.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class GlobTest {
    @Test
    void matchesAsTheJdkDoes() {
        List<String> globs = List.of(
                "*",
                "*.csv",
                "a?c",
                "[a-c]*",
                "[!a]*",
                "[-a]b*",
                "{a,b*}/*",
                "**.csv",
                "?/**",
                "*\\*",
                "*(1)+$^.c,sv}");
        List<String> names =
                List.of("abc", "a.csv", "a/c", "b1/x.csv", "a/b/c.csv", "-b", "x*", "xcsv", "a(1)+$^.c,sv}", "^b");
        for (String glob : globs) {
            for (String name : names) {
                assertThat(new Glob("in/" + glob).reads(new FakeRun(), name))
                        .as("%s on %s", glob, name)
                        .isEqualTo(FileSystems.getDefault()
                                .getPathMatcher("glob:" + glob)
                                .matches(Path.of(name)));
            }
        }
    }

    @Test
    void matchesNamesThatNoLocalFileCouldHave() {
        assertThat(new Glob("s3://b/**/é?😀*.csv").reads(new FakeRun(), "x//y\n/é😀😀\0.csv"))
                .isTrue();
    }

    @Test
    void twoStarsMayStandForNoFolderAsTheyMayNotInTheJdk() {
        assertThat(new Glob("in/**/*.csv").reads(new FakeRun(), "a.csv")).isTrue();
        assertThat(FileSystems.getDefault().getPathMatcher("glob:**/*.csv").matches(Path.of("a.csv")))
                .isFalse();
    }

    @Test
    void knowsWhereNoMatchCanBe() {
        Glob glob = new Glob("s3://b/logs/year=202[45]/*/part-*.csv");
        assertThat(glob.prefix()).isEqualTo("year=202");
        assertThat(List.of("year=2024/", "year=2023/", "year=2025/x/", "year=2025/.x/", "year=2025/x/part-1.csv/"))
                .filteredOn(folder -> glob.enters(new FakeRun(), folder))
                .containsExactly("year=2024/", "year=2025/x/");
    }

    @Test
    void namesWhatIsNotClosed() {
        assertThatThrownBy(() -> new Glob("a[b")).hasMessage("a[b is neither a file nor a glob: Missing ']'");
        assertThatThrownBy(() -> new Glob("a{b")).hasMessage("a{b is neither a file nor a glob: Missing '}'");
    }
}
