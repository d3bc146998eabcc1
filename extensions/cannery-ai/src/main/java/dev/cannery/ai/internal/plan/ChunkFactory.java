package dev.cannery.ai.internal.plan;

import com.google.auto.service.AutoService;
import dev.cannery.ai.internal.chunk.Cutter;
import dev.cannery.ai.internal.chunk.TextChunker;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

@AutoService(Factory.class)
public final class ChunkFactory implements TransformFactory<ChunkFactory.Options> {
    @Doc("Cuts text into overlapping pieces, one row each: between paragraphs, lines, sentences or words if it can.")
    @Example(
            fields = "id: int, text: string",
            yaml = "chunk: {field: text, size: 16, overlap: 6}",
            in = "{\"id\": 1, \"text\": \"one two three four five\"}",
            out = """
                    {"id": 1, "text": "one two three ", "chunk_index": 0}
                    {"id": 1, "text": "three four five", "chunk_index": 1}
                    """)
    public record Options(
            @Doc("The text. A piece takes its place.") @Shorthand @Accepts(Kind.STRING)
            Column field,

            @Doc("A new name for the piece.") Optional<String> as,

            @Doc("The column that counts a text's pieces from 0. It joins the key.") @Default("chunk_index")
            String index,

            @Doc("The longest piece, in code points.") @Default("500") @Range(min = 1)
            int size,

            @Doc("The most that a piece repeats of the one before. By default, a tenth of `size`.") @Range(min = 0)
            Optional<Integer> overlap) {}

    @Override
    public String key() {
        return "chunk";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public String title() {
        return "Cut text into pieces";
    }

    @Override
    public String category() {
        return ModelFactory.CATEGORY;
    }

    @Override
    public Lineage lineage() {
        return Lineage.EXPLICIT;
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        Column text = options.field();
        String name = options.as().orElse(text.name());
        Schema input = planning.input().schema();
        int overlap = options.overlap().orElse(options.size() / 10);
        if (overlap >= options.size()) {
            planning.error(planning.option("overlap"), "overlap must be less than size", "size is " + options.size());
        }
        if (!name.equals(text.name()) && input.indexOf(name) >= 0) {
            planning.error(name, "there is already a column '" + name + "'", "give as another name");
        }
        if (options.index().equals(name) || input.indexOf(options.index()) >= 0) {
            planning.error(
                    options.index(), "there is already a column '" + options.index() + "'", "give index another name");
        }
        if (planning.hasErrors()) {
            return;
        }
        OutputTable output = planning.output();
        output.drop(text.name());
        Column piece = output.set(name, Type.STRING.withNullable(text.type().isNullable()), text);
        output.move(name, input.indexOf(text.name()));
        Column index = output.set(options.index(), Type.INT.notNull(), text);
        List<String> key = planning.input().key();
        output.key(
                key.isEmpty() || key.contains(text.name())
                        ? List.of()
                        : Stream.concat(key.stream(), Stream.of(index.name())).toList());
        planning.dependsOn(List.of(text));
        planning.runs(TextChunker.class, new Cutter(options.size(), overlap), text, piece, index);
    }
}
