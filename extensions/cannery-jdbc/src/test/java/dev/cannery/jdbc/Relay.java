package dev.cannery.jdbc;

import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** Passes connections on to a test's server on loopback, and can make it seem to be away. */
final class Relay implements AutoCloseable {
    private final InetAddress host = InetAddress.getByName(DatabaseServer.HOST);
    private final ServerSocket listener = new ServerSocket(0, 8, host);
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Semaphore refusals = new Semaphore(0);
    private volatile boolean cut;

    private interface Io {
        void run() throws IOException;
    }

    Relay(int serverPort) throws IOException {
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                if (cut) {
                    client.close();
                    refusals.release();
                    continue;
                }
                Socket server = new Socket(host, serverPort);
                pass(client, server);
                pass(server, client);
            }
        });
    }

    private void pass(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        start(() -> from.getInputStream().transferTo(to.getOutputStream()));
    }

    private static void start(Io work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That is how each of them ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Breaks all connections, and those that are made until it is mended. */
    void cut() throws IOException {
        cut = true;
        refusals.drainPermits();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    void awaitRefusals(int count) throws InterruptedException {
        refusals.acquire(count);
    }

    void mend() {
        cut = false;
    }

    @Override
    public void close() throws IOException {
        cut();
        listener.close();
    }
}
