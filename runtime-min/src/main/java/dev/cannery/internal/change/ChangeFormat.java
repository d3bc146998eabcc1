package dev.cannery.internal.change;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.file.WriteOptions;
import dev.cannery.internal.json.file.JsonLinesFormat;
import dev.cannery.internal.json.file.LineCutter;
import dev.cannery.internal.text.Buffer;
import dev.cannery.internal.text.TextRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file with a change message on each line. */
public abstract sealed class ChangeFormat implements TextFormat {
    private final Dialect dialect;

    private ChangeFormat(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public String name() {
        return dialect.format();
    }

    @Override
    public List<String> extensions() {
        return List.of();
    }

    @Override
    public boolean holdsChanges() {
        return true;
    }

    @Override
    public List<String> readOptions() {
        return new JsonLinesFormat().readOptions();
    }

    @Override
    public List<String> writeOptions() {
        return List.of();
    }

    @Override
    public TextFormat.Reading<LineCutter> reading(RunContext context, ReadOptions options, Table table) {
        TextRules rules = options.rules(context);
        return new TextFormat.Reading<>() {
            @Override
            public LineCutter cutter(String place) {
                return new LineCutter();
            }

            @Override
            public TextFormat.Decoder<LineCutter> decoder(SourceOutputs outputs) {
                ChangeReader reader = new ChangeReader(dialect, table, rules, outputs);
                return (chunk, file) -> {
                    decode(chunk, reader);
                    reader.report(context);
                };
            }
        };
    }

    private static void decode(Chunk chunk, ChangeReader reader) {
        byte[] bytes = chunk.bytes();
        long line = chunk.line();
        for (int at = chunk.start(); at < chunk.end(); line++) {
            int end = LineCutter.lineEnd(bytes, at, chunk.end());
            if (!LineCutter.isBlank(bytes, at, end)) {
                reader.read(bytes, at, end, chunk.place(), line, null);
            }
            at = LineCutter.nextLine(bytes, end, chunk.end());
        }
    }

    @Override
    public TextFormat.Writing writing(RunContext context, WriteOptions options, Table table) {
        ChangeWriter writer = new ChangeWriter(dialect, table);
        return row -> new TextFormat.Encoder() {
            private final ChangePairs pairs = new ChangePairs(row, table.key());

            @Override
            public void encode(Buffer out) {
                if (table.changes()) {
                    pairs.add();
                } else {
                    line(null, row, out);
                }
            }

            @Override
            public void endOfChange(Buffer out) {
                pairs.drain((before, after) -> line(before, after, out));
            }

            private void line(@Nullable Row before, @Nullable Row after, Buffer out) {
                writer.write(before, after, out);
                out.append('\n');
            }
        };
    }

    /** The format {@code debezium_json}. */
    @AutoService(Format.class)
    public static final class Debezium extends ChangeFormat {
        public Debezium() {
            super(Dialect.DEBEZIUM);
        }
    }

    /** The format {@code canal_json}. */
    @AutoService(Format.class)
    public static final class Canal extends ChangeFormat {
        public Canal() {
            super(Dialect.CANAL);
        }
    }

    /** The format {@code maxwell_json}. */
    @AutoService(Format.class)
    public static final class Maxwell extends ChangeFormat {
        public Maxwell() {
            super(Dialect.MAXWELL);
        }
    }
}
