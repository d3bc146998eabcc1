package dev.cannery.internal.run;

import java.util.List;

/** Gives each row to several readers in turn, or to none. */
final class Fork implements Runnable {
    private final Runnable[] readers;

    Fork(List<Runnable> readers) {
        this.readers = readers.toArray(new Runnable[0]);
    }

    @Override
    public void run() {
        for (Runnable reader : readers) {
            reader.run();
        }
    }
}
