package dev.cannery.parquet.internal.read;

import java.util.ArrayList;
import java.util.List;

/** What the footer says of a row group. */
record RowGroup(List<ColumnChunk> columns, long rows) {
    /** The numbers are those of the fields in Parquet's Thrift definition. */
    static RowGroup of(ThriftStruct group) {
        List<ColumnChunk> columns = new ArrayList<>();
        for (ThriftStruct chunk : group.structs(1)) {
            columns.add(ColumnChunk.of(chunk));
        }
        return new RowGroup(columns, group.number(3));
    }
}
