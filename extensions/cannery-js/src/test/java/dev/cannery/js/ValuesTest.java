package dev.cannery.js;

import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** What the two paths must agree on, stated. Each script runs on one row. */
class ValuesTest {
    private static final String FIELDS =
            "{id: bigint not null, n: int, price: 'decimal(8,2)', wide: 'decimal(30,2)', twin: 'decimal(30,2)', f: float,"
                    + " s: string, none: string, at: timestamp, doc: json, mix: json, lines: 'array<struct<qty: int, cost: decimal(30,2)>>'}";

    private static final String ROW = """
            {"id":4611686018427387905,"n":3,"price":1.00,"wide":7000000000000000000.01,"twin":7000000000000000000.02,"f":0.1,"s":"😀","at":"2024-03-05T14:30:00.123456789",\
            "doc":{"b":1.10,"2":[1e2],"big":12345678901234567890},\
            "mix":{"a":1.50,"b":1.5,"long":0.12345678901234567890123,"huge":123456789012345678901234567890.0,"inner":{"z":-0.0,"e":1E+2},"items":[{"p":2.50},{"p":2.5},{"p":3.00}]},\
            "lines":[{"qty":1,"cost":7000000000000000000.03},{"qty":2,"cost":0.50}]}
            """;

    /** Scripts, each followed by its rows, or by a part of its reject's message. */
    private static final String EXAMPLES = """
            record.price = 1.005; record.n = null; const {price, n} = record; return {price, n};
            {"price":1.005,"n":null}

            const {id, wide, twin, f, s, none, at, doc, mix, lines, ...rest} = record; rest.price = 1.005; rest.n *= 2; return rest;
            {"n":6,"price":1.01}

            record.n /= 2; return record;
            expected int

            [record.wide, record.twin] = [record.twin, record.wide]; return {a: record.wide, b: record.twin};
            {"a":7000000000000000000.02,"b":7000000000000000000.01}

            return {id: record.id ?? 0, wide: record.n > 1 ? record.wide : null, f: record.f + 0, at: record.n ? record.at : null, type: typeof record.id};
            {"id":4611686018427387905,"wide":7000000000000000000.01,"f":0.1,"at":"2024-03-05T14:30:00.123456789","type":"bigint"}

            return {either: record.n > 1 ? record.wide : record.twin};
            differ only beyond a double's digits

            return {doc: record.n ? record.doc : null, b: record.doc.b};
            {"doc":{"b":1.10,"2":[1e2],"big":12345678901234567890},"b":1.10}

            record.doc.seen = true; return {doc: record.doc};
            {"doc":{"2":[1e2],"b":1.10,"big":12345678901234567890,"seen":true}}

            return {o: {p: record.doc.b, fresh: 1.1, list: [record.doc[2][0], 100], big: record.doc.big, doc: record.doc}};
            {"o":{"p":1.10,"fresh":1.1,"list":[1e2,100],"big":12345678901234567890,"doc":{"b":1.10,"2":[1e2],"big":12345678901234567890}}}

            return {o: {a: record.mix.a, b: record.mix.b, long: [record.mix.long], huge: {n: record.mix.huge}, rest: {...record.mix.inner}}};
            {"o":{"a":1.50,"b":1.5,"long":[0.12345678901234567890123],"huge":{"n":123456789012345678901234567890.0},"rest":{"z":-0.0,"e":1E+2}}}

            return {o: record.mix.items.map(item => ({cost: item.p}))};
            {"o":[{"cost":2.50},{"cost":2.5},{"cost":3.00}]}

            const inner = record.mix.inner; inner.wide = record.wide; inner.price = record.price; inner.b = record.doc.b; return {inner};
            {"inner":{"z":-0.0,"e":1E+2,"wide":7000000000000000000.01,"price":1.00,"b":1.10}}

            record.mix.items.push({p: record.twin}); return {items: record.mix.items};
            {"items":[{"p":2.50},{"p":2.5},{"p":3.00},{"p":7000000000000000000.02}]}

            for (const line of record.lines) line.qty++; return {lines: record.lines};
            {"lines":[{"qty":2,"cost":7000000000000000000.03},{"qty":3,"cost":0.50}]}

            return record.lines.map(line => ({cost: line.cost}));
            {"cost":7000000000000000000.03}
            {"cost":0.50}

            return [{...record, n: 1}, {...record, n: 1.5}];
            expected int

            return {half: record.s[0]};
            half of a surrogate pair

            return {next: record.id + 1};
            TypeError

            return {id: record.n ? record.id : record.n / 2};
            {"id":4611686018427387905}

            return {x: record.n ? 2n ** 62n : record.n / 2};
            cannot hold this BigInt exactly

            let v = record.f; if (record.n) v = record.wide; return {a: record.wide ?? record.f, b: record.wide || 0.005, c: record.n ? record.wide : record.n / 7, v, list: [record.wide, record.f], id: record.id ?? record.f};
            {"a":7000000000000000000.01,"b":7000000000000000000.01,"c":7000000000000000000.01,"v":7000000000000000000.01,"list":[7000000000000000000.01,0.1],"id":4611686018427387905}

            return {p: params.huge, q: record.n > 5 ? record.wide : params.huge, o: {p: params.huge}};
            {"p":8000000000000000000.05,"q":8000000000000000000.05,"o":{"p":8000000000000000000.05}}

            return {a: record.none + 3, b: record.s + 3, c: true + record.none + 1, d: record.none + '3', e: [record.n + record.none]};
            {"a":3,"b":"😀3","c":2,"d":"null3","e":[3]}

            return {name: record.none + record.none};
            neither side was a text

            return {a: ['ΟΔΟΣ', 'Σ', 'Α1Σ', 'ΑΣ-Β', 'ΑΣ:Β', 'Α.Σ', 'ΑΣΣ'].map(word => word.toLowerCase()).join(' ')};
            {"a":"οδος σ α1σ ας-β ασ:β α.ς ασς"}

            let x = 1.1; x **= 10; return {x, a: (1.1) ** (5 + 5), b: Math.pow(1.1, 10), c: 10 ** 308, d: 2 ** 3 ** 2, e: `${(1.1 ** 5) ** 1}`, f: (n => n ** 2)(3)**2, g: String(3n ** 40n)};
            {"x":2.5937424601000023,"a":2.5937424601000023,"b":2.5937424601000023,"c":1e+308,"d":512,"e":"1.6105100000000006","f":81,"g":"12157665459056928801"}

            const o = {k1: 1.1, p: 1.1}; let i = 0; o['k' + ++i] **= 10; o.p **= 10; return {a: o.k1, b: o.p, i};
            {"a":2.5937424601000023,"b":2.5937424601000023,"i":1}

            let a = '', b = record.none, c = ''; for (let i = 0; i < 300; i++) { const old = a; if (a) a += ','; a = i % 2 ? a + i : `${a}.`; b += i % 10 + ''; c = i % 10 + c; if (old === a) c = ''; } return {a: a.slice(-7) + a.length, b: b.slice(0, 7) + b.length, c: c.slice(0, 3) + c.length};
            {"a":"7,.,299844","b":"null012304","c":"987300"}

            if (record.n > 5) return record;
            but it gave undefined

            if (record.n) throw new Error(`n is ${record.n}`); return record;
            n is 3

            const out = {}; for (const [key, value] of Object.entries(record)) if (['n', 's'].includes(key)) out[key.toUpperCase()] = value; return out;
            {"N":3,"S":"😀"}

            function tidy(row) { if (!row.n) return null; const out = {n: row.n, s: row.s}; delete out.s; return out; } return tidy(record);
            {"n":3}

            var sum = 0; outer: for (var i = 0; i < 3; i++) { let j = 0; do { if (j > i) continue outer; sum += 10 * i + j; } while (++j < 9); } return {sum};
            {"sum":84}
            """;

    @Test
    void bothPathsGiveTheStatedValues() throws Exception {
        List<List<String>> examples = Stream.of(EXAMPLES.split("\n\n"))
                .map(example -> example.lines().toList())
                .toList();
        BothPaths paths = new BothPaths("values", FIELDS, ROW);
        List<BothPaths.Outcome> outcomes =
                paths.run(examples.stream().map(example -> example.get(0)).toList());
        SoftAssertions.assertSoftly(softly -> {
            for (int i = 0; i < examples.size(); i++) {
                List<String> example = examples.get(i);
                boolean fails = !example.get(1).startsWith("{");
                softly.assertThat(outcomes.get(i).rows())
                        .as(example.get(0))
                        .isEqualTo(fails ? List.of() : example.subList(1, example.size()));
                softly.assertThat(String.join("", outcomes.get(i).rejects()))
                        .as(example.get(0))
                        .contains(fails ? example.get(1) : "");
            }
        });
    }
}
