package dev.cannery.internal.file;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.io.IOException;
import java.util.List;

/**
 * A format of records in text. It deals only in UTF-8 bytes in memory: files, compression, encodings, threads, the
 * limit on a record's size and committing are done for it.
 */
public interface TextFormat extends DivisibleFormat {
    Reading<?> reading(RunContext context, ReadOptions options, Table table);

    Writing writing(RunContext context, WriteOptions options, Table table);

    @Override
    default Source<?> source(RunContext context, ReadOptions options, Table table, List<StoredFile> files) {
        return new TextSource<>(
                reading(context, options, table),
                files,
                options.charset(context),
                ChunkSize.of(context).bytes());
    }

    @Override
    default List<byte[]> cut(RunContext context, ReadOptions options, Table table, StoredFile file, long size)
            throws IOException {
        return TextPiece.cut(reading(context, options, table), file, options.charset(context), size);
    }

    @Override
    default Source<?> source(RunContext context, ReadOptions options, Table table, StoredFile file, byte[] piece) {
        return new TextPiece<>(reading(context, options, table), file, options.charset(context), piece);
    }

    @Override
    default boolean canAppend() {
        return true;
    }

    @Override
    default Sink sink(RunContext context, WriteOptions options, Table table, PendingFile draft) {
        return new TextSink(writing(context, options, table), draft, table.bounded());
    }

    /**
     * How one source is read: files are cut into chunks on one thread at a time, and chunks are decoded on many.
     *
     * @param <C> the cutter, which also tells decoders what it learnt of its file, such as the header
     */
    interface Reading<C extends Cutter> {
        /** Makes the cutter of one file, whose path as given is {@code place}. */
        C cutter(String place);

        /** Makes the decoder of one thread. */
        Decoder<C> decoder(SourceOutputs outputs);
    }

    /** Finds where the records of one file end. */
    interface Cutter {
        /**
         * Looks at the file's next bytes, which begin at the chunk's start and are not yet known to be UTF-8. It may
         * {@linkplain Chunk#skipTo skip} what stands before the first record.
         *
         * @param last whether the file ends with these bytes; if so, all of them must be taken
         * @return the index after the last whole record. What lies beyond is offered again with more bytes, so the
         *     cutter's state must be that of this index. The chunk's start means that no record is whole yet.
         */
        int cut(Chunk chunk, boolean last);

        /** The line, from 1, of the first byte that has not been taken. */
        long line();

        /** What may have made a record grow past the limit, as a hint for the user; or the empty string. */
        default String whyEndless() {
            return "";
        }
    }

    /** Turns chunks into rows, on one thread. */
    interface Decoder<C> {
        /** Emits or rejects each record of a chunk, which is well-formed UTF-8 and was cut by {@code file}. */
        void decode(Chunk chunk, C file) throws IOException;
    }

    /** How one sink is written. */
    interface Writing {
        /** Makes the encoder of one thread, whose rows will all appear in the cells of {@code row}. */
        Encoder encoder(Row row);

        /** Appends what stands before the first row, even if there is none. */
        default void begin(Buffer out) {}

        /** How many bytes at the front of each row separate it from the one before. The file's first row loses them. */
        default int separatorLength() {
            return 0;
        }

        /** Appends what stands after the last row. */
        default void end(Buffer out, boolean empty) {}
    }

    /** Turns rows into bytes, on one thread. */
    interface Encoder {
        /** Appends the current row. If it throws a {@link BadRowException}, what it appended is taken back. */
        void encode(Buffer out) throws IOException;

        /** On a change stream, called after the last row that came of one source change. */
        default void endOfChange(Buffer out) throws IOException {}
    }
}
