package dev.cannery.codegen.internal.check.infer;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.file.InputFormat;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.connector.ConnectorServices;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.ReadOptions;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.file.TextSource;
import dev.cannery.internal.file.UnpackedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** As much of a run as it takes to read a sample at build time, on one thread. */
final class SampleRun implements RunContext, SourceOutputs, Output, StoredFile {
    private static final int CHUNK_SIZE = 1 << 20;

    private final Path sample;
    private final ReadOptions options;
    private final Function<Setting, String> settings;
    private Row row = new Row(Schema.of());
    private Consumer<Row> rows = unused -> {};
    private String firstBad = "";
    private long bad;

    SampleRun(Path sample, ReadOptions options, Function<Setting, String> settings) {
        this.sample = sample;
        this.options = options;
        this.settings = settings;
    }

    void expectRows(Schema schema, Consumer<Row> consumer) {
        row = new Row(schema);
        rows = consumer;
    }

    void read(TextInputFormat.Reading<?> reading, int mostChunks) {
        try (TextSource<?> source = new TextSource<>(reading, List.of(this), options.charset(this), CHUNK_SIZE)) {
            Source.Reader<Chunk> reader = source.reader(this);
            Chunk chunk;
            for (int i = 0; i < mostChunks && (chunk = reader.next()) != null; i++) {
                reader.read(chunk);
            }
        } catch (RunException e) {
            throw e;
        } catch (Exception e) {
            throw new RunException("cannot read " + sample + ": " + e.getMessage(), e);
        }
    }

    /** The columns that the sample declares. */
    Schema declaredSchema(InputFormat format) {
        try (UnpackedFiles unpacked = new UnpackedFiles()) {
            return format.schema(this, options, unpacked.of(this, format))
                    .orElseThrow(
                            () -> new RunException("a file of the format " + format.name() + " declares no columns"));
        } catch (IOException e) {
            throw RunException.of("cannot read " + path(), e);
        }
    }

    /** What to say of the records that were left out, if any were. */
    Optional<String> badRecords() {
        return bad == 0
                ? Optional.empty()
                : Optional.of(bad + " of the sample's records could not be read, the first at " + firstBad);
    }

    @Override
    public void reject(String origin, BadRowException cause, String text) {
        firstBad = bad++ == 0 ? origin + ": " + cause.reason() : firstBad;
    }

    @Override
    public Output table(int index) {
        return this;
    }

    @Override
    public Row row() {
        return row;
    }

    @Override
    public void emit() {
        rows.accept(row);
    }

    @Override
    public void emit(List<? extends @Nullable List<String>> contributors) {
        emit();
    }

    @Override
    public String path() {
        return String.valueOf(sample.getFileName());
    }

    @Override
    public long size() {
        return Files.isRegularFile(sample) ? sample.toFile().length() : -1;
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(sample);
    }

    @Override
    public SeekableByteChannel openSeekable() throws IOException {
        return Files.newByteChannel(sample);
    }

    @Override
    public String node() {
        return "sample";
    }

    @Override
    public String resolve(Setting setting) {
        return settings.apply(setting);
    }

    @Override
    public Object param(String name) {
        throw new IllegalStateException("a format reads params only through settings");
    }

    @Override
    public Optional<Path> stateFolder() {
        return Optional.empty();
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public boolean isTrial() {
        return true;
    }

    @Override
    public void count(String what, long amount) {}

    @Override
    public void note(String remark) {}

    @Override
    public <T extends AutoCloseable> T shared(Class<T> type, Object key, Supplier<T> maker) {
        return maker.get();
    }

    @Override
    public <T> T provide(Class<T> type) {
        return ConnectorServices.provide(type, this);
    }
}
