package dev.cannery.codegen.internal.check.cel;

import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Well-typed expressions of standard CEL, from a grammar in which {@code <type>} stands for another expression. */
final class RandomExpressions {
    private static final Pattern HOLE = Pattern.compile("<(int|uint|double|string|bool|time|ints|strings)>");

    private static final Map<String, String> LEAVES = Map.of(
            "int", "record.i; record.j; record.small; record.s1.n; 0; 1; 2; -1; 7; 9223372036854775807",
            "uint", "record.u; 0u; 3u; 18446744073709551615u",
            "double", "record.d; record.e; 0.0; 1.5; -2.25; 1e300",
            "string", "record.s; record.t; record.s1.text; ''; 'a'; 'ab'; 'é🐱'; '12'",
            "bool", "record.b; record.c; true; false",
            "time", "record.at; timestamp('2024-02-29T23:30:00.5Z')",
            "ints", "record.ints; [1, 2, 3]; [0, 7, -1, 2, 9]",
            "strings", "record.strings; ['a', 'ab']; ['', 'a', 'b', '12', 'é🐱']");

    private static final Map<String, String> RULES = Map.of(
            "int", """
                    (<int> + <int>); (<int> - <int>); (<int> * <int>); (<int> / <int>); (<int> % 7); (-(<int>)); size(<string>);
                    size(<ints>); <ints>[<int>]; <ints>[0]; record.m[<string>]; (<bool> ? <int> : <int>); int(<uint>); int(<string>);
                    int(<time>); <time>.getFullYear(); <time>.getDayOfWeek(); <time>.getHours('Asia/Kolkata'); math.abs(<int>);
                    math.greatest(<int>, <int>); math.bitXor(<int>, <int>); cel.bind(v, <int>, <bool> ? v : <int>); int(dyn(<int>) + dyn(<int>))""",
            "uint",
                    "(<uint> + <uint>); (<uint> - <uint>); (<uint> * <uint>); (<uint> / <uint>); (<uint> % <uint>); uint(<int>); (<bool> ? <uint> : <uint>)",
            "double", """
                    (<double> + <double>); (<double> - <double>); (<double> * <double>); (<double> / <double>); (-(<double>));
                    double(<int>); double(<uint>); math.floor(<double>); math.abs(<double>); (<bool> ? <double> : <double>)""",
            "string", """
                    (<string> + <string>); string(<int>); string(<uint>); <string>.upperAscii(); <string>.lowerAscii(); <string>.trim();
                    <string>.substring(<int>); <string>.substring(0, 1); <string>.charAt(<int>); <string>.replace('a', <string>);
                    <strings>[0]; <strings>.join(<string>); (<bool> ? <string> : <string>); <string>.reverse()""",
            "bool", """
                    (<bool> && <bool>); (<bool> || <bool>); (<bool> && <bool> && <bool>); (<bool> || <bool> && <bool>); (!<bool>);
                    (<int> < <int>); (<int> == <int>); (<int> >= <int>); (<uint> > <uint>); (<int> <= <uint>); (<double> < <double>);
                    (<double> != <double>); (<string> == <string>); (<string> < <string>); (<bool> == <bool>); (<time> < <time>);
                    (<ints> == <ints>); <string>.startsWith(<string>); <string>.endsWith(<string>); <string>.contains(<string>);
                    <string>.matches('^a.?$'); (<int> in <ints>); (<string> in <strings>); (<string> in record.m);
                    <ints>.exists(x, 6 / x > <int>); <ints>.all(x, x < <int> || <bool>); <strings>.exists_one(x, x <= <string>);
                    record.m.exists(k, k > <string>); (<bool> ? <bool> : <bool>)""",
            "time", "(<time> + duration('36h')); (<time> - duration('0.75s')); (<bool> ? <time> : <time>)",
            "ints", """
                    [<int>, <int>]; (<ints> + <ints>); <ints>.map(x, x * <int>); <ints>.filter(x, x > <int>); <strings>.map(x, size(x));
                    <ints>.sort(); <ints>.distinct(); <ints>.reverse(); (<bool> ? <ints> : <ints>)""",
            "strings",
                    "[<string>, <string>]; <string>.split('a'); <strings>.filter(x, <bool>); <ints>.map(x, x > 0, string(x))");

    private final Random random;
    private boolean careless;

    RandomExpressions(Random random) {
        this.random = random;
    }

    /** An expression in which one operand in ten is of another type. A number is never put for a number, since those mix. */
    String careless() {
        careless = true;
        return next();
    }

    String next() {
        return of(pick("int; uint; double; string; bool; bool; bool; time; ints; strings"), 1 + random.nextInt(4));
    }

    private String of(String wanted, int depth) {
        String type = careless && random.nextInt(10) == 0 ? pick("string; bool; time; strings") : wanted;
        String rule = pick(depth == 0 ? LEAVES.get(type) : RULES.get(type));
        return HOLE.matcher(rule)
                .replaceAll(hole -> Matcher.quoteReplacement(of(hole.group(1), random.nextInt(depth))));
    }

    private String pick(String choices) {
        String[] all = choices.split(";\\s+", -1);
        return all[random.nextInt(all.length)];
    }
}
