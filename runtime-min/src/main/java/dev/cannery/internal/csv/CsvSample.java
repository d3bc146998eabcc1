package dev.cannery.internal.csv;

import dev.cannery.api.data.Schema;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.json.file.LineCutter;
import dev.cannery.internal.text.TextRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds a file's header when no declared names show where it is: by the width that most of its first records have. */
public final class CsvSample implements TextFormat.Reading<TextFormat.Cutter> {
    private static final int RECORDS = 200;

    private final CsvReading reading;
    private List<String> names = List.of();
    private boolean semicolons;
    private int mostVotes;

    public CsvSample(RunContext context, ReadOptions options, boolean tabs) {
        reading = new CsvReading(context, options, Schema.of(), tabs ? "\t" : ",");
    }

    /** The names of the columns, once the first chunk is decoded. Without a header they are numbered. */
    public List<String> names() {
        return names;
    }

    /** How the file's values are spelt. */
    public TextRules rules() {
        return semicolons ? reading.rules.inSemicolonFile() : reading.rules;
    }

    @Override
    public TextFormat.Cutter cutter(String place) {
        return new LineCutter();
    }

    @Override
    public TextFormat.Decoder<TextFormat.Cutter> decoder(SourceOutputs outputs) {
        return (chunk, file) -> {
            for (Dialect dialect : reading.dialects) {
                consider(dialect, records(chunk, dialect));
            }
        };
    }

    private List<List<String>> records(Chunk chunk, Dialect dialect) {
        List<List<String>> records = new ArrayList<>();
        int at = chunk.start();
        for (int line = 0; at < chunk.end() && records.size() < RECORDS; line++) {
            RecordScanner scanner = new RecordScanner(line < reading.skipRows ? reading.lines : dialect);
            scanner.scan(chunk.bytes(), at, chunk.end());
            at = scanner.next();
            if (line >= reading.skipRows && !scanner.isBlank() && !scanner.isEmpty() && scanner.isKept()) {
                records.add(IntStream.range(0, scanner.count())
                        .mapToObj(scanner::text)
                        .toList());
            }
        }
        return records;
    }

    private void consider(Dialect dialect, List<List<String>> records) {
        Map<Integer, Integer> votes = new HashMap<>();
        int width = 0;
        for (List<String> record : records) {
            if (votes.merge(record.size(), 1, Integer::sum) > votes.getOrDefault(width, 0)) {
                width = record.size();
            }
        }
        int usual = width;
        // Any delimiter that the file lacks makes one column of it, so that is the last resort.
        int score = usual > 1 ? 1 + votes.getOrDefault(usual, 0) : usual;
        if (score > mostVotes) {
            mostVotes = score;
            semicolons = dialect.hasDelimiter(';');
            names = reading.hasHeader
                    ? header(records, usual)
                    : IntStream.rangeClosed(1, usual)
                            .mapToObj(i -> "column" + i)
                            .toList();
        }
    }

    /** A title that a spreadsheet has padded to the table's width is mostly empty. */
    private static List<String> header(List<List<String>> records, int width) {
        for (List<String> record : records) {
            List<String> named = record.stream()
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .toList();
            if (record.size() == width && 2 * named.size() > width) {
                return named.stream().distinct().toList();
            }
        }
        return List.of();
    }
}
