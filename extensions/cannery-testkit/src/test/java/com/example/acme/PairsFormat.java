package com.example.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueParser;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.file.FormatOptions;
import dev.cannery.api.file.InputFormat;
import dev.cannery.api.file.OutputFormat;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SimpleSource;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user's format: a row on each line, as {@code name=value} pairs. The option {@code separator} stands between them. */
@AutoService({InputFormat.class, OutputFormat.class})
public final class PairsFormat implements InputFormat, OutputFormat {
    @Override
    public String name() {
        return "pairs";
    }

    @Override
    public List<String> options() {
        return List.of("separator", "decimal_mark");
    }

    @Override
    public void check(FormatOptions options, Table table, Planning planning) {
        options.get("separator")
                .filter(separator -> planning.resolveNow(separator).equals(Optional.of("=")))
                .ifPresent(separator -> planning.error(separator, "'=' cannot separate pairs", "try '|'"));
    }

    private static String separator(RunContext context, FormatOptions options) {
        return options.get("separator").map(context::resolve).orElse(" ");
    }

    private static List<String> lines(StoredFile file) throws IOException {
        try (InputStream in = file.open()) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    @Override
    public Optional<Schema> schema(RunContext context, FormatOptions options, StoredFile file) throws IOException {
        return Optional.of(Schema.of(Stream.of(lines(file).get(0).split(Pattern.quote(separator(context, options))))
                .map(pair -> new Column(pair.split("=")[0], Type.STRING))
                .toList()));
    }

    @Override
    public Source<?> source(RunContext context, FormatOptions options, Table table, List<StoredFile> files) {
        Codecs codecs = Codecs.of(context).with(options.text());
        List<ValueParser> parsers =
                table.schema().columns().stream().map(codecs::textParser).toList();
        return new SimpleSource() {
            @Override
            protected void read(SourceOutputs outputs) throws IOException {
                Output output = outputs.table(0);
                for (StoredFile file : files) {
                    int number = 0;
                    for (String line : lines(file)) {
                        output.row().envelope().setOrigin(file.path(), ++number);
                        try {
                            fill(output.row(), line);
                        } catch (BadRowException e) {
                            outputs.reject(output.row().envelope().origin(), e, line);
                            continue;
                        }
                        output.emit();
                    }
                }
            }

            private void fill(Row row, String line) {
                row.clear();
                for (String pair : line.split(Pattern.quote(separator(context, options)), -1)) {
                    int column = row.schema().indexOf(pair.substring(0, pair.indexOf('=')));
                    byte[] value = pair.substring(pair.indexOf('=') + 1).getBytes(UTF_8);
                    parsers.get(column).parse(value, 0, value.length, row.cell(column));
                }
            }
        };
    }

    @Override
    public Sink sink(RunContext context, FormatOptions options, Table table, OutputStream out) {
        Codecs codecs = Codecs.of(context);
        return (row, refusals) -> new Sink.Writer() {
            private final Buffer lines = new Buffer(256);

            @Override
            public void write() {
                StringJoiner line = new StringJoiner(separator(context, options), "", "\n");
                for (Column column : row.schema().columns()) {
                    if (!row.cell(column).isNull()) {
                        line.add(column.name() + "=" + codecs.toText(row.cell(column)));
                    }
                }
                lines.append(line.toString());
            }

            @Override
            public int buffered() {
                return lines.length();
            }

            @Override
            public void flush() throws IOException {
                out.write(lines.take());
            }
        };
    }
}
