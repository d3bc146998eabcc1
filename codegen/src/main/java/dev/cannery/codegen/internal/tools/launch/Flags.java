package dev.cannery.codegen.internal.tools.launch;

import dev.cannery.internal.graph.Param;
import java.util.ArrayList;
import java.util.List;

/** The words that follow the pipeline's name on a jar's command line. */
public record Flags(List<String> words) {
    private static final String RESYNC = "--resync";

    public boolean has(String flag) {
        return words.stream().anyMatch(word -> is(word, flag));
    }

    /** The flags of a restart: a resync is asked for once. A param of that name takes the flag for itself. */
    public Flags repeated(List<Param> params) {
        if (params.stream().anyMatch(param -> param.flag().equals(RESYNC))) {
            return this;
        }
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            if (!is(words.get(i), RESYNC) && (i == 0 || !words.get(i - 1).equals(RESYNC))) {
                kept.add(words.get(i));
            }
        }
        return new Flags(kept);
    }

    private static boolean is(String word, String flag) {
        return word.equals(flag) || word.startsWith(flag + "=");
    }
}
