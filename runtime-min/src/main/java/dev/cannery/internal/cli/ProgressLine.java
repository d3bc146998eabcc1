package dev.cannery.internal.cli;

import dev.cannery.internal.run.MessageText;
import dev.cannery.internal.run.local.Run;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps one line of a terminal up to date while a run lasts. */
final class ProgressLine extends Thread implements AutoCloseable {
    private static final long PAUSE_MILLIS = 250;
    private static final String ERASE = "\r\u001b[K";

    private final Run run;
    private final PrintStream terminal;
    private boolean shown;
    private boolean closed;

    ProgressLine(Run run, PrintStream terminal) {
        super("cannery-progress");
        this.run = run;
        this.terminal = terminal;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            Thread.sleep(PAUSE_MILLIS);
            for (boolean open = isTerminal(); open; open = draw()) {
                Thread.sleep(PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            // Nothing is left to show.
        }
    }

    /** Java can tell only whether stdin and stdout are both a terminal; Linux can be asked about stderr itself. */
    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17.
    private static boolean isTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException e) {
            return System.console() != null && System.getenv("TERM") != null;
        }
    }

    private synchronized boolean draw() {
        if (!closed) {
            terminal.print(ERASE + run.progress().map(ProgressLine::describe).orElse("finishing"));
            terminal.flush();
            shown = true;
        }
        return !closed;
    }

    private static String describe(Run.Progress progress) {
        String share = Double.isNaN(progress.fraction()) ? "" : ", " + (int) (progress.fraction() * 100) + "%";
        return MessageText.escape(progress.source()) + ": " + SummaryText.grouped(progress.rows()) + " rows" + share;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (shown) {
            terminal.print(ERASE);
        }
    }
}
