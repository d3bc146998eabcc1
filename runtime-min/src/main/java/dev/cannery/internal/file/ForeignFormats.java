package dev.cannery.internal.file;

import java.util.Optional;

/** Advice on a file whose extension names a format that the jar or the project lacks. */
public final class ForeignFormats {
    private ForeignFormats() {}

    /** What to do instead of reading or writing a file with this extension, if it is of such a kind. */
    public static Optional<String> advice(String extension) {
        return switch (extension) {
            case "zip", "tar", "tgz", "7z", "rar", "bz2", "xz", "zst", "lz4" ->
                Optional.of("unpack an input first; the only compression that is read and written is .gz");
            case "xlsx", "xlsm", "xlsb", "xls", "ods" ->
                Optional.of("use a .csv file, which a spreadsheet can save and open");
            case "avro", "orc", "arrow", "feather", "xml", "html", "pdf" ->
                Optional.of("convert the file with another tool, to or from CSV, JSON or Parquet");
            case "parquet" -> Optional.of("add the dependency cannery-parquet");
            case "csv", "tsv", "json", "geojson", "jsonl", "ndjson" -> Optional.of("set the option 'format'");
            default -> Optional.empty();
        };
    }
}
