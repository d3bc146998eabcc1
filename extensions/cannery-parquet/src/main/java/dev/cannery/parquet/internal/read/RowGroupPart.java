package dev.cannery.parquet.internal.read;

/**
 * One row group.
 *
 * @param path the file, as its store names it
 * @param number counted from 0
 */
public record RowGroupPart(String path, int number) {}
