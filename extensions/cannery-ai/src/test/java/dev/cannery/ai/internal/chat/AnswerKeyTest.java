package dev.cannery.ai.internal.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.read.options.TypeSyntax;
import dev.cannery.internal.value.text.TextValues;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AnswerKeyTest {
    @Test
    void isWhatStoredAnswersWereKeptUnder() throws IOException {
        Type type = TypeSyntax.parse("""
                struct<b: boolean, u: bigint unsigned, f: float, d: array<double>, n: decimal(30,10), s: string, y: bytes,
                day: date, t: time, ts: timestamp, tz: timestamp_tz, j: json, none: int, m: map<bytes,struct<x: float>>,
                keys: map<timestamp,json>>""");
        StructCell values = (StructCell) Cell.of(type);
        TextValues.parse("""
                {"b": true, "u": 18446744073709551615, "f": 0.1, "d": [1, 1e21, "NaN", null], "n": 0.0000000001,
                 "s": "é😀\\u001f\\n\\"/", "y": "AP8=", "day": "2024-03-05", "t": "10:00", "ts": "2024-03-05 10:00:00",
                 "tz": "2024-03-05T10:00:00.5Z", "j": {"a": 1.50}, "m": {"AP8=": {"x": 1e10}},
                 "keys": {"2024-03-05 10:00:00": [1]}}""", values);
        Row row = new Row(
                Schema.of(type.fields()),
                IntStream.range(0, values.size()).mapToObj(values::field).toList(),
                new Envelope());
        assertThat(AnswerKey.of(row)).isEqualTo("""
                {"b":true,"u":18446744073709551615,"f":0.1,"d":[1.0,1.0E21,"NaN",null],"n":0.0000000001,\
                "s":"é😀\\u001F\\n\\"/","y":"AP8=","day":"2024-03-05","t":"10:00",\
                "ts":"2024-03-05T10:00","tz":"2024-03-05T10:00:00.500Z","j":{"a":1.50},\
                "none":null,"m":{"AP8=":{"x":1.0E10}},"keys":{"2024-03-05T10:00":[1]}}""");
    }
}
