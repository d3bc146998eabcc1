package dev.cannery.internal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.internal.format.json.JsonInputFormat;
import dev.cannery.internal.format.json.JsonLinesInputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** JSON files of any schema against Jackson and the JDK. */
class JsonFuzzTest {
    private static final Pattern BARE = Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final String[] DAMAGE = {
        "{", "}", "[", "]", "\"", ",", ":", "\\", " ", "\t", "0", "-", ".", "e", "u", "\0", ""
    };

    @Test
    void linesAreReadAsJacksonAndTheJdkReadThem() throws Exception {
        for (Dice dice : Dice.rounds(150)) {
            Schema schema = schema(dice, 2);
            StringBuilder text = new StringBuilder();
            List<Reader.Outcome> expected = new ArrayList<>();
            for (String whole : records(dice, schema, " ", "\t")) {
                String record = dice.oneIn(6) ? dice.damage(whole, DAMAGE) : whole;
                expected.add(Reader.Outcome.of(lineAfter(text), JacksonOracle.row(schema, record)));
                text.append(record).append(dice.pick("\n", "\n", "\n", "\r\n", "\r", "\n \n"));
            }
            String lines = dice.oneIn(2) ? text.toString() : text.toString().replaceFirst("\n\\z", "");
            new Reader(new JsonLinesInputFormat(), Map.of(), schema, lines).expect(expected, dice);
        }
    }

    @Test
    void aDocumentIsReadAsJacksonAndTheJdkReadIt() throws Exception {
        for (Dice dice : Dice.rounds(100)) {
            Schema schema = schema(dice, 2);
            boolean array = !dice.oneIn(4);
            boolean rooted = array && dice.oneIn(2);
            StringBuilder text = new StringBuilder(rooted ? "{\"x\":[\"]\\\"\",{\"a\":1}],\n\"a\": {\"b\":" : "");
            text.append(array ? "[" : "");
            List<Reader.Outcome> expected = new ArrayList<>();
            for (String record : records(dice, schema, " ", "\n", "\r\n  ")) {
                text.append(array && !expected.isEmpty() ? "," : "").append(dice.pick("", " ", "\n", "\r\n"));
                expected.add(Reader.Outcome.of(lineAfter(text), JacksonOracle.row(schema, record)));
                text.append(record);
            }
            text.append(array ? "]" : "").append(rooted ? ",\"c\":\"}\"}}" : "").append(dice.pick("", "\n"));
            Map<String, ?> options = rooted ? Map.of("root", "a.b") : Map.of();
            new Reader(new JsonInputFormat(), options, schema, text.toString()).expect(expected, dice);

            Reader damaged = new Reader(new JsonInputFormat(), options, schema, dice.damage(text.toString(), DAMAGE));
            List<Reader.Outcome> outcomes = damaged.whole();
            damaged.expect(outcomes, dice);
            assertThat(isJson(damaged.text()) || outcomes.stream().anyMatch(outcome -> outcome.values() == null))
                    .as("%s: a fault is noticed in %s", dice, damaged.text())
                    .isTrue();
        }
    }

    private static boolean isJson(String text) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            while (parser.nextToken() != null) {
                parser.finishToken();
            }
            return true;
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private static long lineAfter(StringBuilder text) {
        return (text + "x").lines().count();
    }

    private static Schema schema(Dice dice, int depth) {
        List<Column> columns = new ArrayList<>();
        for (Column column :
                Scalars.schema(dice, depth == 2 && dice.oneIn(20) ? 70 : 5).columns()) {
            Type type = depth > 0 && dice.oneIn(6)
                    ? Type.struct(schema(dice, depth - 1).columns())
                    : column.type();
            // The oracle's integers are all BigInteger, which only a top-level cell is turned into.
            boolean array = dice.oneIn(6);
            type = type.kind() == Kind.INTEGER && (array || depth < 2) ? Type.decimal(18, 0) : type;
            columns.add(new Column(column.name(), array ? Type.array(type) : type));
        }
        return Schema.of(columns.toArray(Column[]::new));
    }

    private static List<String> records(Dice dice, Schema schema, String... spaces) {
        Speller speller = new Speller(dice, dice.pick(List.of(4, 40, 1000)), List.of(spaces));
        return Stream.generate(() -> speller.struct(schema.columns()))
                .limit(1 + dice.below(dice.oneIn(5) && schema.size() < 10 ? 40 : 3))
                .toList();
    }

    /** Writes JSON compactly and in the schema's order, but for once in so many times. */
    private record Speller(Dice dice, int rarely, List<String> spaces) {
        String struct(List<Column> fields) {
            List<String> members = new ArrayList<>();
            for (Column field : fields) {
                for (int times = dice.oneIn(rarely) ? dice.below(dice.oneIn(5) ? 3 : 1) : 1; times > 0; times--) {
                    members.add(quote(field.name()) + space() + ":" + value(field.type()));
                }
                if (dice.oneIn(rarely)) {
                    members.add(quote(field.name() + "x") + ":" + value(Type.array(dice.pick(Scalars.TYPES))));
                }
            }
            return "{" + space() + String.join("," + space(), dice.oneIn(rarely) ? dice.shuffled(members) : members)
                    + "}";
        }

        private String value(Type type) {
            String value;
            if (dice.oneIn(15)) {
                value = "null";
            } else if (type.kind() == Kind.STRUCT) {
                value = struct(type.fields());
            } else if (type.kind() == Kind.ARRAY) {
                value = Stream.generate(() -> value(type.element()))
                        .limit(dice.below(4))
                        .collect(Collectors.joining(",", "[", space() + "]"));
            } else {
                String text = Scalars.spell(dice, type, rarely);
                value = BARE.matcher(text).matches() && !dice.oneIn(rarely) ? text : quote(text);
            }
            return space() + value + space();
        }

        private String quote(String text) {
            StringBuilder out = new StringBuilder("\"");
            for (String character :
                    text.codePoints().mapToObj(Character::toString).toList()) {
                if (dice.oneIn(rarely * 8)) {
                    character.chars().forEach(unit -> out.append(String.format(dice.pick("\\u%04x", "\\u%04X"), unit)));
                } else {
                    out.append(JsonStringEncoder.getInstance().quoteAsString(character));
                }
            }
            return out + "\"";
        }

        private String space() {
            return dice.oneIn(rarely) ? dice.pick(spaces) : "";
        }
    }
}
