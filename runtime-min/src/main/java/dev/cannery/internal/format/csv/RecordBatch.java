package dev.cannery.internal.format.csv;

/** Some well-formed records that follow each other, split into cells. The quick path takes them a column at a time. */
final class RecordBatch {
    /** A loop of so few rounds is compiled once. A longer one is compiled twice: while it runs, and for its next call. */
    static final int SIZE = 64;

    byte[] bytes = {};

    /** For each record, from its {@link #firsts} on: the index before each cell, and then the one after the last. */
    int[] edges = {};

    int count;

    final int[] firsts = new int[SIZE];

    /** Where the record after each one starts. */
    final int[] nexts = new int[SIZE];

    /** The line ends that each takes, its own among them. */
    final int[] lines = new int[SIZE];

    /** The {@linkplain RawRecord#bit bits} of the cells whose quoting is not a writer's. */
    final long[] irregular = new long[SIZE];

    /** A bit for each record that may have quoted cells. */
    long quoted;

    /** Shows one of the records. */
    void show(int number, RawRecord record) {
        record.number = number;
        record.isComplete = false;
        record.first = firsts[number];
        record.irregular = irregular[number];
        record.mayBeQuoted = (quoted >>> number & 1) != 0;
    }
}
