package dev.cannery.internal.cli;

/** Turns SIGINT and SIGTERM into an interruption of the main thread, and gives it time to leave things tidy. */
final class StopOnSignal extends Thread {
    private static final long GRACE_MILLIS = 30_000;

    private final Thread main = Thread.currentThread();
    private boolean finished;
    private int status;

    StopOnSignal() {
        super("cannery-stop");
        Runtime.getRuntime().addShutdownHook(this);
    }

    @Override
    public synchronized void run() {
        if (finished) {
            return;
        }
        main.interrupt();
        long deadline = System.currentTimeMillis() + GRACE_MILLIS;
        try {
            for (long left = GRACE_MILLIS; !finished && left > 0; left = deadline - System.currentTimeMillis()) {
                wait(left);
            }
        } catch (InterruptedException e) {
            return;
        }
        if (finished) {
            Runtime.getRuntime().halt(status);
        }
    }

    /** Ends the process with the run's own status, also if a signal came first. */
    void exit(int runStatus) {
        synchronized (this) {
            finished = true;
            status = runStatus;
            notifyAll();
        }
        System.exit(runStatus);
    }
}
