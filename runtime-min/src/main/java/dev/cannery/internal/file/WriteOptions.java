package dev.cannery.internal.file;

import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.run.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The options of a {@code file} sink. */
@Doc("Writes a file, which appears only when the whole run has succeeded, or standard output.")
public record WriteOptions(
        @Shorthand @Doc("A file, or `-` for standard output. Missing folders are made, and `.gz` compresses.")
        Setting path,

        @Doc("`csv`, `tsv`, `jsonl`, `json`, `parquet`, `debezium_json`, `canal_json` or `maxwell_json`."
                + " By default the path's extension says, also under `.gz`.")
        Optional<String> format,

        @Doc("`replace` or, for CSV and JSON Lines, `append`. By default the file is replaced, but never with the new"
                + " rows of an incremental source.")
        Optional<WriteMode> mode,

        @Doc("CSV: whether the first line names the columns, as it does by default.")
        Optional<Boolean> header,

        @Doc("CSV: what separates cells. By default a comma, or a tab for `tsv`.")
        Optional<Setting> delimiter,

        @Doc("CSV: whether text that a spreadsheet would run as a formula gets a leading `'`.")
        Optional<Boolean> spreadsheetSafe,

        @Doc("Parquet: `snappy`, the default, or `zstd`, `gzip`, `lz4_raw` or `none`.")
        Optional<String> compression,

        @Doc("Parquet: what times and timestamps count: `micros`, the default, or `millis` or `nanos`.")
        Optional<String> timeUnit) {

    public boolean appends() {
        return mode.orElse(WriteMode.REPLACE) == WriteMode.APPEND;
    }

    /** The keys of the options that were given, besides {@code path}, {@code format} and {@code mode}. */
    public List<String> given() {
        List<String> keys = new ArrayList<>();
        keys.add(header.isPresent() ? "header" : "");
        keys.add(delimiter.isPresent() ? "delimiter" : "");
        keys.add(spreadsheetSafe.isPresent() ? "spreadsheet_safe" : "");
        keys.add(compression.isPresent() ? "compression" : "");
        keys.add(timeUnit.isPresent() ? "time_unit" : "");
        keys.removeAll(List.of(""));
        return keys;
    }
}
