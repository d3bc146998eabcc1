package dev.cannery.flink.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;

/** What an operator's state says of itself: its format, the layout of each of its parts, and some notes. */
final class StateDeclarations {
    /** The version of all that a job puts into checkpoints. */
    static final int FORMAT = 1;

    private static final String FORMAT_KEY = "format";

    private final ListState<Map<String, String>> saved;
    private final Map<String, String> entries = new HashMap<>();

    /** Each subtask saves its own. After a change of parallelism one may get several, or leave the check to others. */
    StateDeclarations(OperatorStateStore store) throws Exception {
        saved = store.getListState(new ListStateDescriptor<>("declarations", Types.MAP(Types.STRING, Types.STRING)));
        for (Map<String, String> restored : saved.get()) {
            requireFormat(Integer.parseInt(requireNonNull(restored.get(FORMAT_KEY))));
            entries.putAll(restored);
        }
        entries.put(FORMAT_KEY, Integer.toString(FORMAT));
    }

    static void requireFormat(int format) {
        if (format != FORMAT) {
            throw FlinkTasks.refusal(
                    "the saved state has format " + format + ", but this version of Cannery reads format " + FORMAT);
        }
    }

    /** Says what a part of the state holds. A restored one must have been written for the very same. */
    void declare(String subject, String layout) {
        String earlier = entries.put(subject, layout);
        if (earlier != null && !earlier.equals(layout)) {
            throw new RunException("the saved state does not fit " + subject
                    + "\n  it was written for: " + earlier
                    + "\n  this jar has:       " + layout
                    + "\nRun the jar that wrote it, or start from the beginning without the savepoint.");
        }
    }

    /** Gives the number that the job's first attempt had for a subject. */
    int settle(String subject, int number) {
        return Integer.parseInt(entries.computeIfAbsent(subject, unused -> Integer.toString(number)));
    }

    void note(String fact) {
        entries.put(fact, "");
    }

    boolean has(String subject) {
        return entries.containsKey(subject);
    }

    void retract(String subject) {
        entries.remove(subject);
    }

    void save() throws Exception {
        saved.update(List.of(new HashMap<>(entries)));
    }
}
