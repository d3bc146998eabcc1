package dev.cannery.internal.fuzz;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.format.csv.CsvInputFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** CSV files of any schema against FastCSV and the JDK. */
class CsvFuzzTest {
    private static final String[] LINE_ENDS = {"\n", "\n", "\r\n", "\r"};

    @Test
    void aFileIsReadAsFastCsvAndTheJdkReadIt() throws Exception {
        for (Dice dice : Dice.rounds(200)) {
            Schema schema = Scalars.schema(dice, dice.oneIn(10) ? 70 : 8);
            List<Column> columns = new ArrayList<>(schema.columns());
            if (dice.oneIn(4)) {
                columns.add(new Column("undeclared", Type.STRING));
                columns = dice.shuffled(columns);
            }
            String delimiter = dice.pick(",", ",", ",", "\t", "|");
            String text = file(dice, columns, delimiter);
            new Reader(new CsvInputFormat(), Map.of("delimiter", Setting.of(delimiter), "quote", "\""), schema, text)
                    .expect(byFastCsv(text, delimiter, schema), dice);
        }
    }

    /** FastCSV forgives what we refuse, so a damaged file is compared with itself, read as one chunk. */
    @Test
    void aDamagedFileIsReadAlikeAtEveryChunkEdge() throws Exception {
        for (Dice dice : Dice.rounds(120)) {
            Schema schema = Scalars.schema(dice, 5);
            String text = dice.pick("", "", "\uFEFF", "Title\n\n") + file(dice, schema.columns(), dice.pick(",", ";"));
            for (int i = dice.below(4); i >= 0; i--) {
                text = dice.damage(text, "\"", "\"\"", ",", ";", "\n", "\r", " ", "\\", "");
            }
            Map<String, ?> options = dice.pick(List.<Map<String, ?>>of(
                    Map.of(),
                    Map.of(),
                    Map.of("skipFooter", 2),
                    Map.of("skipRows", 1, "header", false, "delimiter", Setting.of(",")),
                    Map.of("keepEmptyRows", true),
                    Map.of("rowDelimiter", "\r\n"),
                    Map.of("escape", "\\"),
                    Map.of("quote", "")));
            Reader reader = new Reader(new CsvInputFormat(), options, schema, text);
            reader.expect(reader.whole(), dice);
        }
    }

    private static String file(Dice dice, List<Column> columns, String delimiter) {
        int rarely = dice.pick(List.of(3, 30, 1000));
        String lineEnd = dice.pick(LINE_ENDS);
        StringBuilder text = new StringBuilder(
                String.join(delimiter, columns.stream().map(Column::name).toList()));
        for (int row = dice.below(dice.oneIn(4) ? 200 : 5); row > 0; row--) {
            List<String> cells = new ArrayList<>();
            for (Column column : columns) {
                String cell = dice.oneIn(12) ? "" : Scalars.spell(dice, column.type(), rarely);
                boolean bare = !cell.contains(delimiter)
                        && !cell.contains("\n")
                        && !cell.startsWith("\"")
                        && !dice.oneIn(rarely);
                // After a lone CR inside quotes, FastCSV 4.1.0 misses the next LF.
                cell = cell.replaceAll("\r(?!\n)", "");
                cells.add(bare ? cell : '"' + cell.replace("\"", "\"\"") + '"');
            }
            if (dice.oneIn(rarely * 3)) {
                cells = dice.oneIn(2) ? cells.subList(1, cells.size()) : List.of(String.join(delimiter, cells), "x");
            }
            text.append(dice.oneIn(rarely) ? dice.pick(LINE_ENDS) : lineEnd).append(String.join(delimiter, cells));
        }
        return text + dice.pick(lineEnd, "");
    }

    private static List<Reader.Outcome> byFastCsv(String text, String delimiter, Schema schema) {
        List<Reader.Outcome> outcomes = new ArrayList<>();
        List<String> header = null;
        List<String> lines = text.lines().toList();
        int line = 1;
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .skipEmptyLines(false)
                .build(CsvRecordHandler.of(handler -> handler.fieldModifier(new MarkingNulls())), text)) {
            List<String> cells = record.getFields();
            if (header == null) {
                header = cells;
            } else if (!lines.get(line - 1).isEmpty() && !cells.stream().allMatch(MarkingNulls.NULL::equals)) {
                outcomes.add(Reader.Outcome.of(line, values(schema, header, cells)));
            }
            line += String.join(",", cells).split("\n", -1).length;
        }
        return outcomes;
    }

    private static List<Object> values(Schema schema, List<String> header, List<String> cells) {
        if (cells.size() != header.size()) {
            return List.of(Oracle.BAD);
        }
        List<Object> values = new ArrayList<>();
        for (Column column : schema.columns()) {
            String cell = cells.get(header.indexOf(column.name()));
            values.add(
                    cell.equals(MarkingNulls.NULL)
                            ? Oracle.ofNull(column.type())
                            : Oracle.meaning(column.type(), cell));
        }
        return values;
    }

    private static final class MarkingNulls implements FieldModifier {
        static final String NULL = "(null)";

        @Override
        public String modify(long line, int index, boolean quoted, String field) {
            return field.isEmpty() && !quoted ? NULL : field;
        }
    }
}
