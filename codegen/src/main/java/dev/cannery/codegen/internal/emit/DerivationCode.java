package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.internal.graph.Derivation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes the statements that make a row from the cells of another, and some of its own. */
final class DerivationCode {
    private DerivationCode() {}

    /**
     * The body of a method that gives the new row, unless that would be the base row itself.
     *
     * @param columns for each column, its name in the base row if it has one there
     * @param ownCell for one that has none, the code of its cell, unless the row is to make one
     */
    static Optional<CodeBlock> of(
            CodeBlock baseRow,
            Schema base,
            Schema schema,
            List<Optional<String>> columns,
            Function<Column, Optional<CodeBlock>> ownCell) {
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$1T row = new $1T($2L)", Derivation.class, baseRow);
        int index = 0;
        while (index < schema.size()) {
            int run = keptFrom(index, base, schema, columns);
            Column column = schema.column(index);
            CodeBlock name = Literals.text(column.name());
            if (run == schema.size() && run == base.size()) {
                return Optional.empty();
            } else if (run > 1) {
                code.addStatement(
                        "row.keep($L, $L)",
                        name,
                        Literals.text(schema.column(index + run - 1).name()));
            } else if (run == 1) {
                code.addStatement("row.keep($L)", name);
            } else if (columns.get(index).isPresent()) {
                code.addStatement(
                        "row.rename($L, $L)", Literals.text(columns.get(index).get()), name);
            } else {
                CodeBlock cell = ownCell.apply(column)
                        .map(own -> CodeBlock.of(", $L", own))
                        .orElse(CodeBlock.of(""));
                code.addStatement("row.add($L$L)", Literals.of(column), cell);
            }
            index += Math.max(run, 1);
        }
        return Optional.of(code.addStatement("return row.row()").build());
    }

    /** How many columns from this one on keep their names, and are neighbours in the base row too. */
    private static int keptFrom(int index, Schema base, Schema schema, List<Optional<String>> columns) {
        int first = base.indexOf(schema.column(index).name());
        int run = 0;
        while (index + run < schema.size()) {
            String name = schema.column(index + run).name();
            if (!columns.get(index + run).equals(Optional.of(name)) || base.indexOf(name) != first + run) {
                break;
            }
            run++;
        }
        return run;
    }
}
