package dev.cannery.parquet.internal.read;

import java.io.Serializable;

/**
 * One row group. It says all that a reader needs, so a source in another process can read it too.
 *
 * @param path the file, as its store names it
 * @param number counted from 0
 */
public record RowGroupPart(String path, int number) implements Serializable {}
