package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;

/** One record of a source that a trial replaces. */
public sealed interface GivenRecord {
    /** A row of one of the source's tables, which are counted from 0. Its envelope has its kind and origin. */
    record Sound(int table, Row row) implements GivenRecord {}

    /** A record that is a bad row of the source. */
    record Unreadable(String origin, BadRowException cause, String text) implements GivenRecord {}
}
