package dev.cannery.codegen.internal.tools.display;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.tools.trial.TrialResult.BadRecord;
import dev.cannery.codegen.internal.tools.trial.TrialResult.NodeRows;
import dev.cannery.codegen.internal.tools.trial.TrialResult.TableRows;
import dev.cannery.codegen.internal.tools.trial.TrialResult.TextRow;
import dev.cannery.internal.graph.Node;
import java.util.List;
import java.util.stream.Stream;

/** A trial's rows, as a table for each node and output. */
public final class Preview {
    private final int mostRows;
    private final int widest;
    private final StringBuilder text = new StringBuilder();

    /** Takes the most rows to show of a table, and the most characters of a cell. */
    public Preview(int mostRows, int widest) {
        this.mostRows = mostRows;
        this.widest = widest;
    }

    public Preview add(NodeSpec node, NodeRows rows) {
        if (node.role() == Role.SINK) {
            rows.inputs().forEach(table -> table(node.name() + " (not written)", table));
        }
        rows.outputs()
                .forEach((output, tables) -> tables.forEach(
                        table -> table(node.name() + (output.equals(Plan.MAIN) ? "" : "." + output), table)));
        String fate = node.keys().onError() == Node.OnError.FAIL ? ", which would stop a run" : "";
        for (BadRecord bad : rows.bad().stream().limit(mostRows).toList()) {
            line("  ! bad row" + fate + ": " + bad.origin()
                    + bad.field().map(field -> ": column '" + field + "'").orElse("") + ": " + bad.message());
        }
        more(rows.bad().size(), "bad row");
        rows.remarks().forEach(remark -> line("  * " + remark));
        return this;
    }

    private void table(String place, TableRows rows) {
        Table table = rows.table();
        text.append(text.isEmpty() ? "" : "\n");
        line(place + ": table " + table.name() + ", "
                + rows.withheld()
                        .map(reason -> "no rows, since " + reason)
                        .orElse(count(rows.rows().size(), "row")));
        if (rows.rows().isEmpty()) {
            return;
        }
        List<Column> columns = table.schema().columns();
        Grid grid = new Grid();
        grid.add(line(table, "", columns.stream().map(Column::name)));
        grid.add(line(table, "", columns.stream().map(column -> column.type()
                .nullable()
                .toString())));
        for (TextRow row : rows.rows().stream().limit(mostRows).toList()) {
            grid.add(line(table, row.kind().toString(), row.cells().stream().map(Printable::cell)));
        }
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).type().kind().isNumber()) {
                grid.alignRight(table.changes() ? i + 1 : i);
            }
        }
        text.append(grid.text("  "));
        more(rows.rows().size(), "row");
    }

    private List<String> line(Table table, String kind, Stream<String> cells) {
        return Stream.concat(table.changes() ? Stream.of(kind) : Stream.empty(), cells.map(this::cut))
                .toList();
    }

    private String cut(String cell) {
        return cell.codePointCount(0, cell.length()) <= widest
                ? cell
                : cell.substring(0, cell.offsetByCodePoints(0, widest)) + "...";
    }

    private void more(int all, String noun) {
        if (all > mostRows) {
            line("  and " + count(all - mostRows, "more " + noun));
        }
    }

    private static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private void line(String line) {
        text.append(Printable.of(line)).append('\n');
    }

    public String text() {
        return text.toString();
    }
}
