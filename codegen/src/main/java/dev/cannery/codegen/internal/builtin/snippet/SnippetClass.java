package dev.cannery.codegen.internal.builtin.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.problem.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java of a transform's runtime around a user's statements, and the way back from a place in it to one in them. */
final class SnippetClass {
    private static final Pattern IMPORTS = Pattern.compile("(?:\\s|//[^\\n]*+|import\\s[\\w\\s.*]++;)*+");
    private static final Pattern UNKNOWN_METHOD =
            Pattern.compile("symbol: method (\\w+)\\(.*location: variable record", Pattern.DOTALL);

    private static final String TAIL = "\n    }\n}\n";

    private final JavaNames names = new JavaNames("cells", "added", "start");
    private final Map<String, String> accessors = new LinkedHashMap<>();
    private final String name;
    private final String source;
    private final int importsLength;
    private final int bodyStart;

    SnippetClass(String node, Schema input, List<Column> fields, String code) {
        Matcher imports = IMPORTS.matcher(code);
        importsLength = imports.lookingAt() ? imports.end() : 0;
        String members = members(input, fields);
        // Named by its content, since one node has a class for each table, and each pipeline has its own nodes.
        name = new JavaNames().type(node + " java")
                + UUID.nameUUIDFromBytes((members + code).getBytes(UTF_8))
                        .toString()
                        .substring(0, 8);
        String head = code.substring(0, importsLength) + """

                import dev.cannery.api.data.*;
                import java.math.*;
                import java.time.*;
                import java.util.*;

                final class %1$s implements dev.cannery.api.run.Transform {
                    private final dev.cannery.api.run.Output $output;
                    private final $Record $record;

                    %1$s(dev.cannery.api.run.TransformContext context) {
                        $output = context.output();
                        $record = new $Record(context.input(), $output.row());
                    }

                    @Override
                    public void process(Row input) throws Exception {
                        $record.start();
                        apply($record);
                        $output.emit();
                    }

                %2$s
                    private static void apply($Record record) throws Exception {
                """.formatted(name, members);
        bodyStart = head.length();
        source = head + code.substring(importsLength) + TAIL;
    }

    /** The class of {@code record}. A column that is among the fields is read back as it was last set. */
    private String members(Schema input, List<Column> fields) {
        Schema written = Schema.of(fields);
        StringBuilder bind = new StringBuilder();
        StringBuilder start = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        Stream.concat(input.names().stream(), written.names().stream())
                .forEach(column -> accessors.computeIfAbsent(column, names::member));
        for (Map.Entry<String, String> entry : accessors.entrySet()) {
            Optional<Column> before = input.find(entry.getKey());
            Optional<Column> after = written.find(entry.getKey());
            String method = entry.getValue();
            String read = "cells.cell(" + input.indexOf(entry.getKey()) + ")";
            if (after.isPresent()) {
                String cell = "added[" + written.indexOf(entry.getKey()) + "]";
                bind.append("            %s = output.cell(%s);\n"
                        .formatted(cell, "output.schema().indexOf(" + Literals.text(entry.getKey()) + ")"));
                methods.append(setter(method, after.get(), cell));
                if (before.filter(column -> column.type()
                                .nullable()
                                .equals(after.get().type().nullable()))
                        .isPresent()) {
                    start.append("            %s.viewOf(%s);\n".formatted(cell, read));
                    before = Optional.empty();
                }
                read = before.isEmpty() ? cell : read;
            }
            Type type = before.map(Column::type)
                    .orElseGet(() -> after.orElseThrow().type().nullable());
            methods.append("\n        %1$s %2$s() {\n            return (%3$s) %4$s.value();\n        }\n"
                    .formatted(javaType(type), method, javaType(type.nullable()), read));
        }
        return """
                    @SuppressWarnings("unchecked")
                    private static final class $Record {
                        private final Row cells;
                        private final Cell[] added = new Cell[%d];

                        $Record(Row input, Row output) {
                            cells = input;
                %s        }

                        void start() {
                %s        }
                %s    }
                """.formatted(fields.size(), bind, start, methods);
    }

    private static String setter(String method, Column column, String cell) {
        String set = """

                        void %s(%s value) {
                            try {
                                %s.setValue(value);
                            } catch (BadRowException e) {
                                throw e.in(%s);
                            }
                        }
                """;
        // The primitive overload lets an int be given where the Java form is Long or Double.
        return Stream.of(
                        javaType(column.type().notNull()),
                        javaType(column.type().nullable()))
                .distinct()
                .map(type -> set.formatted(method, type, cell, Literals.text(column.name())))
                .collect(joining());
    }

    private static String javaType(Type type) {
        boolean boxed = type.isNullable();
        return switch (type.kind()) {
            case BOOLEAN -> boxed ? "Boolean" : "boolean";
            case INTEGER -> type.isUnsignedBigint() ? "BigInteger" : boxed ? "Long" : "long";
            case FLOAT, DOUBLE -> boxed ? "Double" : "double";
            case DECIMAL -> "BigDecimal";
            case STRING, JSON -> "String";
            case BYTES -> "byte[]";
            case DATE -> "LocalDate";
            case TIME -> "LocalTime";
            case TIMESTAMP -> "LocalDateTime";
            case TIMESTAMP_TZ -> "Instant";
            case ARRAY -> "List<" + javaType(type.element().nullable()) + ">";
            case MAP ->
                "Map<" + javaType(type.key().nullable()) + ", "
                        + javaType(type.value().nullable()) + ">";
            case STRUCT -> "Map<String, Object>";
        };
    }

    String name() {
        return name;
    }

    /** The compilation unit, without a package line. */
    String source() {
        return source;
    }

    /** Where each line of the statements was written, by its number in the source. */
    SortedMap<Integer, Position> origins(IntFunction<Position> inCode) {
        SortedMap<Integer, Position> origins = new TreeMap<>();
        int line = 1;
        for (int start = 0; start < source.length() - TAIL.length(); start = source.indexOf('\n', start) + 1, line++) {
            if (start >= bodyStart) {
                origins.put(line, inCode.apply(offsetInCode(start)));
            }
        }
        return origins;
    }

    int offsetInCode(int offsetInSource) {
        return offsetInSource < bodyStart
                ? Math.min(offsetInSource, importsLength)
                : offsetInSource - bodyStart + importsLength;
    }

    /** The details of one of javac's errors, or if it is about an unknown accessor, the one that was likely meant. */
    String hint(String details) {
        Matcher unknown = UNKNOWN_METHOD.matcher(details);
        return unknown.find() ? Hints.choices(unknown.group(1), "accessors", accessors.values()) : details;
    }
}
