package dev.cannery.api.run;

import java.util.Set;

/**
 * A {@link Source} of endless change streams that can read a table again while the others go on. The run leads such a
 * <em>resync</em>: it asks for the tables, notes which keys reach each target, and then removes the target's others.
 *
 * <p>Tables are counted as in {@link SourceOutputs#table}. What these methods say must be true of the parts that have been
 * {@linkplain Source.Reader#read read}, and the reader may be in {@code next} meanwhile.
 */
public interface Resyncable {
    /** Says, before {@code open}, that this node cannot work with only the key of a table's old rows. */
    void requireWholeOldRows(int table, String node);

    /** Says, before {@code open}, to give each table's rows once and then end, and to leave nothing at the source. */
    void readOnce();

    /** The tables of which changes have been missed, or which were never read. It is part of the source's position. */
    Set<Integer> stale();

    /** Starts to read these tables again, as inserts. Until {@link #endResync} a restart must find them stale. */
    void beginResync(Set<Integer> tables);

    /**
     * Whether the tables of the resync have been read, and all tables brought up to one moment that is no earlier. Outside
     * a resync, whether the changes that an earlier run may have delivered already have all come again.
     */
    boolean isCaughtUp();

    void endResync();

    /** Called in place of {@code open}: removes what runs on this {@code --state} have left at the source. */
    void retire() throws Exception;
}
