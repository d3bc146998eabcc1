package dev.cannery.js;

import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** What the two paths must agree on, stated. Each script runs on one row. */
class ValuesTest {
    private static final String FIELDS =
            "{id: bigint not null, n: int, price: 'decimal(8,2)', wide: 'decimal(30,2)', twin: 'decimal(30,2)', f: float,"
                    + " s: string, at: timestamp, doc: json, mix: json, lines: 'array<struct<qty: int, cost: decimal(30,2)>>'}";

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

            const {id, wide, twin, f, s, at, doc, mix, lines, ...rest} = record; rest.price = 1.005; rest.n *= 2; return rest;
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
            cannot hold this BigInt exactly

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
