package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.plan.HeldRow;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.Layout;
import dev.cannery.internal.store.pack.ValuePacker;
import dev.cannery.internal.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Writes the {@link Layout} of an operator's input: straight code for its key, and for its values in both directions. */
final class LayoutEmitter {
    private final Schema schema;
    private final JavaNames names = new JavaNames("row", "out", "bytes", "at", "from");
    private final TypeSpec.Builder type;
    private final MethodSpec.Builder constructor =
            MethodSpec.constructorBuilder().addParameter(Row.class, "row");
    private final List<CodeBlock> cells = new ArrayList<>();

    /** The code for the values of fixed size, which come first, and for the others. */
    private final CodeBlock.Builder packFixed = CodeBlock.builder(), packOthers = CodeBlock.builder();

    private final CodeBlock.Builder unpackFixed = CodeBlock.builder(), unpackOthers = CodeBlock.builder();
    private int fixedSize;

    private LayoutEmitter(String name, Schema schema) {
        this.schema = schema;
        this.type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(Layout.class);
    }

    static TypeSpec emit(String name, HeldRow held) {
        return new LayoutEmitter(name, held.schema()).build(held.key());
    }

    private TypeSpec build(List<HeldRow.KeyPart> key) {
        for (Column column : schema.columns()) {
            Class<?> holder = Cell.of(column.type()).getClass();
            cells.add(field(holder, column.name(), CodeBlock.of("($T) row.cell($L)", holder, cells.size())));
        }
        for (int first = 0; first < cells.size(); first += Byte.SIZE) {
            presence(first);
        }
        for (int column = 0; column < cells.size(); column++) {
            value(column);
        }
        CodeBlock hasNull = key.stream()
                .map(part -> CodeBlock.of("$L.isNull()", cell(part)))
                .collect(CodeBlock.joining(" ||$W"));
        return type.addMethod(constructor.build())
                .addMethod(method("pack")
                        .addParameter(Buffer.class, "out")
                        .addCode(key.stream().map(this::keyPart).collect(CodeBlock.joining("")))
                        .build())
                .addMethod(method("hasNull")
                        .returns(boolean.class)
                        .addStatement("return $L", key.isEmpty() ? false : hasNull)
                        .build())
                .addMethod(method("packValues")
                        .addParameter(Buffer.class, "out")
                        .addStatement("byte[] bytes = out.reserve($L)", fixedSize + Long.BYTES)
                        .addStatement("int at = out.length()")
                        .addCode(packFixed.build())
                        .addStatement("out.setLength(at + $L)", fixedSize)
                        .addCode(packOthers.build())
                        .build())
                .addMethod(method("unpackValues")
                        .returns(int.class)
                        .addParameter(byte[].class, "bytes")
                        .addParameter(int.class, "from")
                        .addCode(unpackFixed.build())
                        .addStatement("int at = from + $L", fixedSize)
                        .addCode(unpackOthers.build())
                        .addStatement("return at")
                        .build())
                .build();
    }

    /** The byte with the bits of eight columns. */
    private void presence(int first) {
        CodeBlock bits = IntStream.range(first, Math.min(cells.size(), first + Byte.SIZE))
                .mapToObj(column -> CodeBlock.of("bit($L, $L)", cells.get(column), column - first))
                .collect(CodeBlock.joining(" |$W"));
        packFixed.addStatement("bytes[$L] = (byte) ($L)", plus("at", fixedSize++), bits);
    }

    private void value(int column) {
        Type valueType = schema.column(column).type();
        CodeBlock cell = cells.get(column);
        ScalarCode scalar = ScalarCode.of(valueType).orElse(null);
        if (scalar != null) {
            List<CodeBlock> words =
                    scalar.words().stream().map(word -> word(word, cell)).toList();
            unpackFixed.add(ifPresent(column, scalar.set(cell, words)));
        } else if (Cell.of(valueType) instanceof SliceCell) {
            packOthers.addStatement("packSlice($L, out)", cell);
            unpackOthers.add(ifPresent(column, CodeBlock.of("at = unpackSlice(bytes, at, $L);\n", cell)));
        } else {
            CodeBlock packer = field(
                    ValuePacker.class,
                    schema.column(column).name() + " packer",
                    CodeBlock.of("new $T($L.type())", ValuePacker.class, cell));
            packOthers
                    .beginControlFlow("if (!$L.isNull())", cell)
                    .addStatement("$L.pack($L, out)", packer, cell)
                    .endControlFlow();
            unpackOthers.add(ifPresent(column, CodeBlock.of("at = $L.unpack(bytes, at, $L);\n", packer, cell)));
        }
    }

    /** Packs one number, whose spare bytes the next overwrites, and gives the code that reads it. */
    private CodeBlock word(ScalarCode.Word word, CodeBlock cell) {
        int offset = fixedSize;
        fixedSize += word.bytes();
        if (word.bytes() == 1) {
            packFixed.addStatement("bytes[at + $L] = (byte) $L", offset, word.of(cell));
            return CodeBlock.of("bytes[from + $L]", offset);
        }
        packFixed.addStatement("$T.set(bytes, at + $L, $L)", Words.class, offset, word.of(cell));
        CodeBlock ending = CodeBlock.of("$T.at(bytes, $L)", Words.class, plus("from", fixedSize - Long.BYTES));
        return word.bytes() == Long.BYTES
                ? ending
                : CodeBlock.of("($L >> $L)", ending, Long.SIZE - word.bytes() * Byte.SIZE);
    }

    private CodeBlock ifPresent(int column, CodeBlock unpack) {
        return CodeBlock.builder()
                .beginControlFlow(
                        "if ((bytes[$L] & $L) != 0)", plus("from", column / Byte.SIZE), 1 << (column % Byte.SIZE))
                .add(unpack)
                .nextControlFlow("else")
                .addStatement("$L.clear()", cells.get(column))
                .endControlFlow()
                .build();
    }

    private CodeBlock keyPart(HeldRow.KeyPart part) {
        CodeBlock cell = cell(part);
        Type partType = schema.column(schema.indexOf(part.column())).type();
        ScalarCode scalar =
                ScalarCode.of(partType).filter(ScalarCode::ordersAsWords).orElse(null);
        if (scalar != null && scalar.words().size() == 1) {
            CodeBlock value = scalar.words().get(0).of(cell);
            return CodeBlock.of(
                    "$T.packWhole($L, $L, $L, out);\n", KeyPacker.class, cell, value, part.descending() ? -1 : 0);
        }
        String start = part.descending() ? names.member(part.column() + " start") : "";
        CodeBlock.Builder code = CodeBlock.builder();
        if (part.descending()) {
            code.addStatement("int $N = out.length()", start);
        }
        if (scalar == null && !(Cell.of(partType) instanceof SliceCell)) {
            code.addStatement("$T.pack($L, out)", KeyPacker.class, cell);
        } else {
            code.beginControlFlow("if ($T.begin($L, out))", KeyPacker.class, cell);
            if (scalar == null) {
                code.addStatement("$T.packSlice($L, out)", KeyPacker.class, cell);
            } else {
                scalar.words()
                        .forEach(word -> code.addStatement("$T.packWhole($L, out)", KeyPacker.class, word.of(cell)));
            }
            code.endControlFlow();
        }
        if (part.descending()) {
            code.addStatement("$T.reverse(out, $N)", KeyPacker.class, start);
        }
        return code.build();
    }

    private CodeBlock cell(HeldRow.KeyPart part) {
        return cells.get(schema.indexOf(part.column()));
    }

    private CodeBlock field(Class<?> holder, String words, CodeBlock value) {
        String field = names.member(words.toLowerCase(Locale.ROOT));
        type.addField(holder, field, Modifier.PRIVATE, Modifier.FINAL);
        constructor.addStatement("$N = $L", field, value);
        return CodeBlock.of("$N", field);
    }

    private static MethodSpec.Builder method(String method) {
        return MethodSpec.methodBuilder(method).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }

    private static String plus(String index, int offset) {
        return offset == 0 ? index : index + (offset < 0 ? " - " : " + ") + Math.abs(offset);
    }
}
