package dev.cannery.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Schema;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.plan.TextOptions;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files in order. Each row group is a part, and a file's footer is read when its turn comes. */
public final class ParquetSource implements Source<RowGroupPart> {
    private final RunContext context;
    private final Schema schema;
    private final ValueConversions conversions;
    private final List<StoredFile> files;
    private final RowGroups wanted;

    /** The file that is being cut. */
    private volatile @Nullable Footer current;

    /** The binding that checked that file, until the first thread to read it takes it. The others make their own. */
    private @Nullable Binding unclaimed;

    private int filesBegun;
    private int nextGroup;
    private volatile double progress;

    public ParquetSource(
            RunContext context, TextOptions options, Schema schema, List<StoredFile> files, RowGroups wanted) {
        this.wanted = wanted;
        this.context = context;
        this.schema = schema;
        this.conversions = new ValueConversions(context, options);
        this.files = files;
    }

    /** Finds what the first file lacks before any sink is opened. */
    @Override
    public void open() {
        if (!files.isEmpty()) {
            beginFile();
        }
    }

    private Footer beginFile() {
        Footer footer = Footer.read(files.get(filesBegun++));
        unclaimed = new Binding(footer, schema, conversions);
        unclaimed.remarks().forEach(context::note);
        current = footer;
        nextGroup = wanted.from();
        return footer;
    }

    private @Nullable RowGroupPart cut() {
        Footer footer = current;
        while (true) {
            while (footer != null && nextGroup < Math.min(wanted.to(), footer.groups())) {
                int number = nextGroup++;
                if (footer.group(number).getNum_rows() > 0) {
                    progress = (filesBegun - 1 + number / (double) footer.groups()) / files.size();
                    return new RowGroupPart(footer.path, number);
                }
            }
            if (filesBegun == files.size()) {
                return null;
            }
            footer = beginFile();
        }
    }

    @Override
    public Source.Reader<RowGroupPart> reader(SourceOutputs outputs) {
        return new PartReader(outputs);
    }

    @Override
    public double progress() {
        return progress;
    }

    private final class PartReader implements Source.Reader<RowGroupPart> {
        private final SourceOutputs outputs;

        /** The footer from which this reader last cut. */
        private @Nullable Footer known;

        private @Nullable RowGroupReader groups;

        PartReader(SourceOutputs outputs) {
            this.outputs = outputs;
        }

        @Override
        public @Nullable RowGroupPart next() {
            RowGroupPart part = cut();
            known = current;
            if (part != null && unclaimed != null) {
                groups = new RowGroupReader(unclaimed, outputs);
                unclaimed = null;
            }
            return part;
        }

        @Override
        public void read(RowGroupPart part) {
            if (groups == null || !groups.path().equals(part.path())) {
                groups = new RowGroupReader(new Binding(requireNonNull(known), schema, conversions), outputs);
            }
            groups.read(part.number());
        }
    }
}
