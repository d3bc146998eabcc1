package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Finds files that were joined end to end. Only the last one's footer is seen, and its offsets lead to the pages of the
 * first: so rows would be lost, and those that are read could be the wrong ones.
 */
final class JoinedFiles {
    private static final int BLOCK = 64 << 10;
    private static final int MAGIC_LENGTH = Footer.MAGIC.length();

    private JoinedFiles() {}

    /**
     * Whatever precedes the last file is among the bytes that its footer does not account for, so the seam lies no
     * further in than there are of those. In most files there are none, and nothing is read.
     */
    static void refuse(SeekableByteChannel channel, List<RowGroup> groups, long footerStart) throws IOException {
        long unaccounted = footerStart - endOfData(groups);
        for (long last = unaccounted; last >= MAGIC_LENGTH; last -= BLOCK) {
            long first = Math.max(0, last - BLOCK - MAGIC_LENGTH);
            String text = new String(
                    Footer.range(channel, first, (int) (last - first) + MAGIC_LENGTH), StandardCharsets.ISO_8859_1);
            // A first file that was cut short has no magic word of its own at the seam.
            if (text.contains(Footer.MAGIC + Footer.MAGIC) || (last == unaccounted && text.endsWith(Footer.MAGIC))) {
                throw new IOException("it is several Parquet files joined end to end, which is not a Parquet file;"
                        + " keep them apart, and read their folder");
            }
        }
    }

    private static long endOfData(List<RowGroup> groups) {
        long end = MAGIC_LENGTH;
        for (RowGroup group : groups) {
            for (ColumnChunk column : group.columns()) {
                end = Math.max(end, column.end());
            }
        }
        return end;
    }
}
