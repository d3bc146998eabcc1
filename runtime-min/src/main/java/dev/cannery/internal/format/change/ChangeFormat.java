package dev.cannery.internal.format.change;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.ChangePairs;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.ChunkSize;
import dev.cannery.internal.file.Format;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.StoredFile;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.file.TextSource;
import dev.cannery.internal.file.WriteOptions;
import dev.cannery.internal.format.json.JsonLinesFormat;
import dev.cannery.internal.format.json.LineCutter;
import dev.cannery.internal.value.TextRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file with a change message on each line. */
public abstract sealed class ChangeFormat implements TextFormat {
    private final MessageDialect dialect;

    private ChangeFormat(MessageDialect dialect) {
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
        List<String> options = new ArrayList<>(new JsonLinesFormat().readOptions());
        options.add("from_table");
        if (dialect == MessageDialect.DEBEZIUM) {
            options.add("whole_old_rows");
        }
        return options;
    }

    @Override
    public List<String> writeOptions() {
        return List.of();
    }

    @Override
    public Source<?> source(RunContext context, ReadOptions options, Table table, List<StoredFile> files) {
        // The source's own name for its table may be no choice at all, which shows when the input ends.
        boolean ownName = options.fromTable().equals(Optional.of(table.name()));
        String lastPlace =
                !ownName || files.isEmpty() ? null : files.get(files.size() - 1).path();
        return new TextSource<>(
                reading(context, options, table, lastPlace),
                files,
                options.charset(context),
                ChunkSize.of(context).bytes());
    }

    @Override
    public TextFormat.Reading<?> reading(RunContext context, ReadOptions options, Table table) {
        return reading(context, options, table, null);
    }

    /** Takes the path of the file with which the input ends, if the choice of table is to be checked there. */
    private TextFormat.Reading<MessageCutter> reading(
            RunContext context, ReadOptions options, Table table, @Nullable String lastPlace) {
        TableChoice choice = new TableChoice(options.fromTable(), table.schema());
        TextRules rules = options.rules(context);
        return new TextFormat.Reading<>() {
            @Override
            public MessageCutter cutter(String place) {
                return new MessageCutter(dialect, choice, place.equals(lastPlace));
            }

            @Override
            public TextFormat.Decoder<MessageCutter> decoder(SourceOutputs outputs) {
                ChangeReader reader = new ChangeReader(dialect, table, rules, choice, options.wholeOldRows(), outputs);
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
            super(MessageDialect.DEBEZIUM);
        }
    }

    /** The format {@code canal_json}. */
    @AutoService(Format.class)
    public static final class Canal extends ChangeFormat {
        public Canal() {
            super(MessageDialect.CANAL);
        }
    }

    /** The format {@code maxwell_json}. */
    @AutoService(Format.class)
    public static final class Maxwell extends ChangeFormat {
        public Maxwell() {
            super(MessageDialect.MAXWELL);
        }
    }
}
