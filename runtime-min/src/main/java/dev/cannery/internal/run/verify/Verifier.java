package dev.cannery.internal.run.verify;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.run.MessageText;
import dev.cannery.internal.run.resync.TableComparison;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.value.json.NestedValues;
import dev.cannery.internal.value.text.TextValues;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in for a sink under {@code --verify}. It writes nothing, and in the end compares its rows with the target's. */
final class Verifier implements Sink {
    private final RunContext context;
    private final Table table;
    private final @Nullable Contents target;
    private final @Nullable TableComparison comparison;

    Verifier(RunContext context, Table table, Sink sink) {
        this.context = context;
        this.table = table;
        this.target = sink.contents().orElse(null);
        this.comparison = target == null
                ? null
                : new TableComparison(
                        Spill.of(context),
                        table.schema(),
                        target.key(),
                        Stream.concat(target.key().stream(), target.steadyColumns().stream())
                                .distinct()
                                .toList());
    }

    @Override
    public Writer writer(Row row, Refusals refusals) {
        TableComparison.Changes changes = comparison == null ? null : comparison.changes(row);
        return new Writer() {
            @Override
            public void write() {
                if (changes != null) {
                    changes.add();
                }
            }

            @Override
            public int buffered() {
                return changes == null ? 0 : changes.buffered();
            }

            @Override
            public void flush() {
                if (changes != null) {
                    changes.flush();
                }
            }
        };
    }

    /** Reports each key that differs, in a line. */
    void compare(Consumer<String> differences) throws Exception {
        if (comparison == null || target == null) {
            context.note("table '" + table.name()
                    + "' was not verified, since its target has no key or cannot be read back");
            return;
        }
        List<String> key = target.key();
        comparison.with(target, (expected, held) -> {
            String how = expected == null
                    ? "is only in the target"
                    : held == null ? "is missing from the target" : difference(expected, held);
            context.count(how.isEmpty() ? "rows that are equal" : "keys that differ", 1);
            if (!how.isEmpty()) {
                differences.accept(context.node() + ": " + table.name() + " "
                        + spell(requireNonNull(expected == null ? held : expected), key) + " " + how);
            }
        });
    }

    private static String difference(Row expected, Row held) {
        StringJoiner columns = new StringJoiner(", ", "differs in ", "")
                .setEmptyValue(held.envelope().isPartial() ? "has a value of another type in the target" : "");
        Buffer one = new Buffer(64);
        Buffer other = new Buffer(64);
        for (int i = 0; i < expected.size(); i++) {
            one.setLength(0);
            other.setLength(0);
            KeyPacker.pack(expected.cell(i), one);
            KeyPacker.pack(held.cell(i), other);
            if (!Arrays.equals(one.array(), 0, one.length(), other.array(), 0, other.length())
                    && !areTheSameJson(expected.cell(i), held.cell(i))) {
                columns.add(expected.schema().column(i).name());
            }
        }
        return columns.toString();
    }

    /** A database may store JSON with its keys in another order, and its numbers in another spelling. */
    private static boolean areTheSameJson(Cell one, Cell other) {
        return one.type().kind().isNested() && NestedValues.areEqual(one, other);
    }

    private static String spell(Row row, List<String> key) {
        StringJoiner parts = new StringJoiner(",");
        for (int i = 0; i < key.size(); i++) {
            Cell cell = row.cell(i);
            parts.add(key.get(i) + "="
                    + (row.schema().column(i).sensitive()
                            ? "***"
                            : cell.isNull() ? "null" : MessageText.escape(TextValues.format(cell))));
        }
        return parts.toString();
    }
}
