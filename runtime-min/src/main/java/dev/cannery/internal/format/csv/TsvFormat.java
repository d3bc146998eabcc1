package dev.cannery.internal.format.csv;

import com.google.auto.service.AutoService;
import dev.cannery.internal.file.Format;

/** CSV whose usual delimiter is a tab. */
@AutoService(Format.class)
public final class TsvFormat extends CsvFormat {
    public TsvFormat() {
        super("tsv", "\t");
    }
}
