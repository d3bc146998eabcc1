package dev.cannery.internal.cli;

import dev.cannery.api.RunOptions;
import dev.cannery.api.data.Kind;
import dev.cannery.api.run.UsageException;
import dev.cannery.internal.graph.Param;
import dev.cannery.internal.run.MessageText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command line, taken apart. */
final class Invocation {
    /** Unlike the reserved flags, these give way to a param of the same name. */
    private static final List<String> REPLICA_FLAGS = List.of("--resync", "--verify", "--retire");

    final RunOptions options = new RunOptions();
    boolean quiet;

    /** Reads the flags that follow the pipeline's name. */
    Invocation(List<String> words, List<Param> params, @Nullable Engine engine) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            int equals = word.indexOf('=');
            String flag = (equals < 0 ? word : word.substring(0, equals)).replace('_', '-');
            if (!word.startsWith("--")) {
                throw new UsageException(
                        "unexpected argument " + MessageText.quote(word) + "; values follow their flags");
            }
            if (!seen.add(flag)) {
                throw new UsageException(flag + " is given twice");
            }
            if (word.equals("--quiet") || word.equals("--verbose")) {
                quiet |= word.equals("--quiet");
                continue;
            }
            if (engine != null && Engine.PLAIN_FLAGS.contains(flag)) {
                throw new UsageException(flag + " is for the plain jar, and this one is for " + engine.command());
            }
            Param param = find(flag, params);
            if (param == null && REPLICA_FLAGS.contains(flag) && engine != null) {
                throw new UsageException(flag + " is for the plain jar, and this one is for " + engine.command());
            } else if (param == null && (word.equals("--verify") || word.equals("--retire"))) {
                if (options.goal() != RunOptions.Goal.RUN) {
                    throw new UsageException("--verify and --retire do not go together");
                }
                options.goal(word.equals("--verify") ? RunOptions.Goal.VERIFY : RunOptions.Goal.RETIRE);
                continue;
            }
            if (equals >= 0) {
                set(flag, param, word.substring(equals + 1));
            } else if (i + 1 < words.size() && !words.get(i + 1).startsWith("--")) {
                set(flag, param, words.get(++i));
            } else if (param != null && param.type().kind() == Kind.BOOLEAN) {
                set(flag, param, "true");
            } else {
                throw new UsageException(flag + " needs a value");
            }
        }
    }

    /** The flag's param, or null for a flag that every jar has. */
    private static @Nullable Param find(String flag, List<Param> params) {
        List<String> flags = new ArrayList<>(Param.RESERVED_FLAGS);
        if (flags.contains(flag)) {
            return null;
        }
        for (Param param : params) {
            if (param.flag().equals(flag)) {
                if (param.secret() && param.environment() != null) {
                    throw new UsageException(flag + " is a secret, which other users could read on a command line; set "
                            + "the environment variable " + param.environment());
                }
                return param;
            }
            flags.add(param.flag());
        }
        if (REPLICA_FLAGS.contains(flag)) {
            return null;
        }
        flags.addAll(REPLICA_FLAGS);
        throw new UsageException("unknown flag " + MessageText.escape(flag)
                + Spelling.closest(flag, flags)
                        .map(close -> "; did you mean " + close + "?")
                        .orElse(""));
    }

    private void set(String flag, @Nullable Param param, String value) {
        if (param != null) {
            options.param(param.name(), value);
            return;
        }
        switch (flag) {
            case "--threads" -> options.threads((int) count(flag, value, 1024));
            case "--limit" -> options.limit(count(flag, value, Long.MAX_VALUE));
            case "--state" -> options.state(Path.of(value));
            case "--resync" -> Stream.of(value.split(",")).forEach(options::resync);
            default -> throw new UsageException(flag + " takes no value");
        }
    }

    private static long count(String flag, String value, long most) {
        long count;
        try {
            count = Long.parseLong(value);
        } catch (NumberFormatException e) {
            count = 0;
        }
        if (count < 1 || count > most) {
            String range = most == Long.MAX_VALUE ? "of at least 1" : "from 1 to " + most;
            throw new UsageException(flag + ": expected a whole number " + range + ", not " + MessageText.quote(value));
        }
        return count;
    }
}
