package dev.cannery.ai.internal.chunk;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts text into pieces that are exact parts of it and leave nothing out. Lengths count code points.
 *
 * @param size the longest piece
 * @param overlap the most that a piece repeats of the one before; less than the size
 */
public record Cutter(int size, int overlap) {
    /** The places between two characters, from the worst for a cut to the best. */
    private enum Seam {
        NONE,
        WORD,
        SENTENCE,
        LINE,
        PARAGRAPH
    }

    /** At least one piece, which for empty text is empty. */
    public List<String> cut(String whole) {
        int[] text = whole.codePoints().toArray();
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (text.length - start > size) {
            int end = end(text, start);
            pieces.add(new String(text, start, end - start));
            start = restart(text, end);
        }
        pieces.add(new String(text, start, text.length - start));
        return pieces;
    }

    /** The last of the best seams in the piece's second half. It lies past the overlap, so the next piece starts later. */
    private int end(int[] text, int start) {
        int best = start + size;
        Seam bestSeam = Seam.NONE;
        for (int at = best; at > start + Math.max(size / 2, overlap); at--) {
            Seam seam = seam(text, at);
            if (seam.compareTo(bestSeam) > 0) {
                best = at;
                bestSeam = seam;
            }
        }
        return best;
    }

    /** The first word that starts within the overlap, or where there is none, the overlap's own start. */
    private int restart(int[] text, int end) {
        for (int at = end - overlap; at <= end; at++) {
            if (seam(text, at) != Seam.NONE) {
                return at;
            }
        }
        return end - overlap;
    }

    /** White space stays with the text before it. */
    private static Seam seam(int[] text, int at) {
        if (Character.isWhitespace(text[at])) {
            return Seam.NONE;
        }
        int last = at - 1;
        int lineBreaks = 0;
        for (; last > 0 && Character.isWhitespace(text[last]); last--) {
            lineBreaks += text[last] == '\n' ? 1 : 0;
        }
        boolean spaced = last < at - 1;
        if (lineBreaks > 0) {
            return lineBreaks > 1 ? Seam.PARAGRAPH : Seam.LINE;
        } else if ((spaced ? ".!?。！？" : "。！？").indexOf(text[last]) >= 0) {
            return Seam.SENTENCE;
        }
        return spaced ? Seam.WORD : Seam.NONE;
    }
}
