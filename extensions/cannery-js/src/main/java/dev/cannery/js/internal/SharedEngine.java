package dev.cannery.js.internal;

import java.io.InputStream;
import java.lang.reflect.Field;
import java.time.ZoneId;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;

/** A run's one engine, which parses each script once for all threads, and the thread that watches their time. */
final class SharedEngine implements AutoCloseable {
    static {
        silenceUnsafeWarning();
    }

    private final Engine engine = Engine.newBuilder("js")
            .option("engine.WarnInterpreterOnly", "false")
            .in(InputStream.nullInputStream())
            .out(System.err) // Standard output may be carrying rows.
            .err(System.err)
            .build();

    private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "script-timeouts");
        thread.setDaemon(true);
        return thread;
    });

    /**
     * From JDK 24 on, Truffle's use of {@code sun.misc.Unsafe} prints a warning that the user can do nothing about, and
     * that a jar's manifest cannot switch off. It is printed once, so this marks it as printed.
     */
    private static void silenceUnsafeWarning() {
        try {
            Field warned = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
            warned.setAccessible(true);
            warned.setBoolean(null, true);
        } catch (ReflectiveOperationException e) {
            // This JDK has no such warning.
        }
    }

    /** A context that reaches no class, file, network or process. */
    Context newContext() {
        return Context.newBuilder("js")
                .engine(engine)
                .allowHostAccess(HostAccess.NONE)
                .allowExperimentalOptions(true)
                .timeZone(ZoneId.of("UTC"))
                .option("js.locale", "en-US")
                .option("js.load", "false")
                .option("js.print", "false")
                .option("js.graal-builtin", "false")
                .option("js.polyglot-builtin", "false")
                .option("js.java-package-globals", "false")
                .build();
    }

    Future<?> every(long milliseconds, Runnable check) {
        return watchdog.scheduleWithFixedDelay(check, milliseconds, milliseconds, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        engine.close(true);
    }
}
