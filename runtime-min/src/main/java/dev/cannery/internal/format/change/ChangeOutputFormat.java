package dev.cannery.internal.format.change;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.file.OutputFormat;
import dev.cannery.api.run.ChangePairs;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.file.WriteOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a change message on each line. */
public abstract sealed class ChangeOutputFormat extends TextOutputFormat {
    private final MessageDialect dialect;

    private ChangeOutputFormat(MessageDialect dialect) {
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
    public TextOutputFormat.Writing writing(RunContext context, WriteOptions options, Table table) {
        ChangeWriter writer = new ChangeWriter(dialect, table);
        return row -> new TextOutputFormat.Encoder() {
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
    @AutoService(OutputFormat.class)
    public static final class Debezium extends ChangeOutputFormat {
        public Debezium() {
            super(MessageDialect.DEBEZIUM);
        }
    }

    /** The format {@code canal_json}. */
    @AutoService(OutputFormat.class)
    public static final class Canal extends ChangeOutputFormat {
        public Canal() {
            super(MessageDialect.CANAL);
        }
    }

    /** The format {@code maxwell_json}. */
    @AutoService(OutputFormat.class)
    public static final class Maxwell extends ChangeOutputFormat {
        public Maxwell() {
            super(MessageDialect.MAXWELL);
        }
    }
}
