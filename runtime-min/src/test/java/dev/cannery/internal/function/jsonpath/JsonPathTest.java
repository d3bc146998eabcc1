package dev.cannery.internal.function.jsonpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.internal.value.json.JsonNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonPathTest {
    private static final JsonNode DOCUMENT = JsonNode.parse("""
            {"a":[3,5,1,{"b":"j"},{"b":"kilo"},{"b":{}},{"b":null}],"o":{"p":1,"q":{"p":2}},"a.b":7,"é":"😀\\r",
             "big":[9007199254740992,9007199254740993],"same":[{"x":[1],"y":2},{"y":2.0,"x":[1]},{"x":[1]}]}""");

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            $.o.q.p                              # [2]
            $['a.b']                             # [7]
            $ ["\\u006f"] .p                     # [1]
            $.a[-7,1,1,7]                        # [3, 5, 5]
            $.o[0]                               # []
            $.o.*                                # [1, {"p":2}]
            $..p                                 # [1, 2]
            $.o..[*]                             # [1, {"p":2}, 2]
            $.a[:2]                              # [3, 5]
            $.a[2::-1]                           # [1, 5, 3]
            $.a[-99:3:2]                         # [3, 1]
            $.a[::0]                             # []
            $.a[?@ > 2 && !(@ == 5) || @ <= 1]   # [3, 1]
            $.a[?@.b == null]                    # [{"b":null}]
            $.a[?!@.b]                           # [3, 5, 1]
            $.a[?@.b > 'j'].b                    # ["kilo"]
            $.a[?@.x == $.y && @ == $.o.p]       # [1]
            $.a[?@.b == '{}']                    # []
            $.big[?@ == 9007199254740993]        # [9007199254740993]
            $.same[?@ == $.same[0]].y            # [2, 2.0]
            $.a[?length(@.b) == 4].b             # ["kilo"]
            $[?length(@) == 2 && search(@, '.')] # ["😀\\r"]
            $[?match(@, '..')]                   # []
            $.a[?match(@.b, '[jk]')].b           # ["j"]
            $.a[?search(@.b, '[jk]')].b          # ["j", "kilo"]
            $.a[?match(@.b, '(')]                # []
            $[?count(@..p) == 2].p               # [1]
            $.o[?value(@..p) == 2]               # [{"p":2}]
            $[?@[?@.p == 2]].p                   # [1]
            """)
    void selects(String path, String expected) {
        assertThat(JsonPath.parse(path).select(DOCUMENT)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            a.b                      # 0
            `$.a `                   # 3
            $.a-b                    # 3
            $.1                      # 2
            $..                      # 3
            $[]                      # 2
            $[01]                    # 2
            $[-0]                    # 2
            $[9007199254740992]      # 2
            $['a                     # 2
            $['\\ud800']             # 2
            $['\\"']                 # 4
            $[1                      # 3
            $[?@.* == 1]             # 3
            $[?1]                    # 3
            $[?length(@)]            # 3
            $[?count(1) == 1]        # 9
            $[?match(@, 'a') == true] # 3
            $[?size(@) == 1]         # 3
            $[?!@.a == 1]            # 8
            $[?@.a == 1.]            # 12
            """)
    void pointsAtFaults(String path, int offset) {
        assertThatThrownBy(() -> JsonPath.parse(path))
                .isInstanceOfSatisfying(JsonPath.SyntaxException.class, e -> assertThat(e.offset())
                        .isEqualTo(offset));
    }
}
