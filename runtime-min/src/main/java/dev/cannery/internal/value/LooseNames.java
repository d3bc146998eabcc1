package dev.cannery.internal.value;

import java.text.Normalizer;
import java.util.Locale;

/** How a name in a file matches a declared one when it does not do so exactly. */
public final class LooseNames {
    private LooseNames() {}

    /** What is left of a name without its case, its outer spaces, and the way in which its accents are encoded. */
    public static String fold(String name) {
        String folded = name.replace('\u00A0', ' ').strip().toLowerCase(Locale.ROOT);
        for (int i = 0; i < folded.length(); i++) {
            if (folded.charAt(i) >= 0x80) { // A run with ASCII names is spared loading Unicode's tables.
                return Normalizer.normalize(folded, Normalizer.Form.NFC);
            }
        }
        return folded;
    }
}
