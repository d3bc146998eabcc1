package dev.cannery.internal.run;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import java.util.List;
import java.util.StringJoiner;

/** A row's key, for a message. */
public final class KeyText {
    private KeyText() {}

    /** Each column with its value, or only the names if any column of the row is sensitive. */
    public static String of(Row row, List<String> key) {
        boolean hidden = row.schema().columns().stream().anyMatch(Column::sensitive);
        StringJoiner text = new StringJoiner(", ");
        for (String name : key) {
            text.add(
                    hidden
                            ? name
                            : name + " "
                                    + MessageText.quote(
                                            row.cell(row.schema().indexOf(name)).toString()));
        }
        return text.toString();
    }
}
